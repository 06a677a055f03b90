package io.github.nsg4j.spark;

import io.github.nsg4j.Metric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Sessions, data and brute-force answers. Row i of an array has id i. */
final class Fixtures {
    static final StructType COLUMNS = StructType.fromDDL("id bigint, vector array<float>");
    private static final int DIMENSION = 16;

    private Fixtures() {}

    static SparkSession.Builder loopback(String master) {
        if (!"127.0.0.1".equals(System.getenv("SPARK_LOCAL_IP"))) {
            throw new IllegalStateException("set SPARK_LOCAL_IP=127.0.0.1, so that Spark listens on loopback only");
        }
        return SparkSession.builder()
                .master(master)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.sql.shuffle.partitions", 2)
                .config("spark.hadoop.fs.remote.impl", RemoteFileSystem.class.getName());
    }

    /** Points around eight centres, the same centres for every seed. */
    static float[][] vectors(int count, long seed) {
        SplittableRandom noise = new SplittableRandom(seed);
        float[][] vectors = new float[count][DIMENSION];
        for (float[] vector : vectors) {
            SplittableRandom centre = new SplittableRandom(-1 - noise.nextInt(8));
            for (int i = 0; i < DIMENSION; i++) {
                vector[i] = (float) (3 * centre.nextGaussian() + noise.nextGaussian());
            }
        }
        return vectors;
    }

    static Dataset<Row> dataset(SparkSession spark, float[][] vectors, int partitions) {
        List<Row> rows = IntStream.range(0, vectors.length)
                .mapToObj(i -> RowFactory.create((long) i, vectors[i]))
                .toList();
        return spark.createDataFrame(
                JavaSparkContext.fromSparkContext(spark.sparkContext()).parallelize(rows, partitions), COLUMNS);
    }

    /** Each query's ids, in the order of their ranks. */
    static Map<Long, List<Long>> found(Dataset<Row> joined) {
        List<Row> rows = new ArrayList<>(joined.select("query_id", "rank", "id").collectAsList());
        rows.sort(Comparator.comparingInt(row -> row.getInt(1)));
        Map<Long, List<Long>> found = new TreeMap<>();
        rows.forEach(row ->
                found.computeIfAbsent(row.getLong(0), _ -> new ArrayList<>()).add(row.getLong(2)));
        return found;
    }

    static Map<Long, List<Long>> truth(float[][] rows, float[][] queries, int k, Metric metric) {
        Map<Long, List<Long>> truth = new TreeMap<>();
        for (float[] query : queries) {
            double[] distances = Stream.of(rows)
                    .mapToDouble(row -> distance(query, row, metric))
                    .toArray();
            truth.put(
                    (long) truth.size(),
                    LongStream.range(0, rows.length)
                            .boxed()
                            .sorted(Comparator.comparingDouble(id -> distances[id.intValue()]))
                            .limit(k)
                            .toList());
        }
        return truth;
    }

    static double recall(Map<Long, List<Long>> found, Map<Long, List<Long>> truth) {
        return truth.entrySet().stream()
                .mapToDouble(query -> query.getValue().stream()
                                .filter(found.getOrDefault(query.getKey(), List.of())::contains)
                                .count()
                        / (double) query.getValue().size())
                .average()
                .orElseThrow();
    }

    static double distance(float[] a, float[] b, Metric metric) {
        return switch (metric) {
            case L2 -> Math.sqrt(dot(a, a) - 2 * dot(a, b) + dot(b, b));
            case COSINE -> 1 - dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
            case HAMMING -> dot(a, a) - 2 * dot(a, b) + dot(b, b);
            case DOT -> -dot(a, b);
        };
    }

    static List<String> names(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.map(entry -> entry.getFileName().toString()).sorted().toList();
        }
    }

    private static double dot(float[] a, float[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += (double) a[i] * b[i];
        }
        return sum;
    }
}
