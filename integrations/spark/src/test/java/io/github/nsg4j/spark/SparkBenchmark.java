package io.github.nsg4j.spark;

import static org.apache.spark.ml.functions.array_to_vector;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.row_number;

import io.github.nsg4j.Hits;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.SearchOptions;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.ml.feature.BucketedRandomProjectionLSH;
import org.apache.spark.ml.feature.BucketedRandomProjectionLSHModel;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.StageInfo;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.expressions.Window;

/**
 * Measures the build and the join on a local Spark, against the embedded engine and against Spark's own LSH. Its
 * argument is a folder with {@code base.fvecs}, {@code query.fvecs} and {@code truth.ivecs}, for the L2 metric.
 */
public final class SparkBenchmark {
    private static final int SHARDS = 4;
    private static final int K = 10;
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    /** Each query is asked this often in a timed join, so that Spark's cost of starting a stage does not dominate. */
    private static final int REPEATS = 10;

    private static final int ROUNDS = 4;
    private static final int SAMPLE_ROWS = 10_000;
    private static final int SAMPLE_QUERIES = 30;

    private final SparkSession spark;
    private final Path data;
    private final BlockingQueue<StageInfo> searchStages = new LinkedBlockingQueue<>();

    private SparkBenchmark(SparkSession spark, Path data) {
        this.spark = spark;
        this.data = data;
        spark.sparkContext().addSparkListener(new SparkListener() {
            @Override
            public void onStageCompleted(SparkListenerStageCompleted event) {
                if (event.stageInfo().rddInfos().exists(rdd -> rdd.name().equals(KnnJoin.SEARCH_STAGE))) {
                    searchStages.add(event.stageInfo());
                }
            }
        });
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        try (SparkSession spark = Fixtures.loopback("local[" + CORES + "]").getOrCreate();
                LocalFolder scratch = LocalFolder.create()) {
            SparkBenchmark benchmark = new SparkBenchmark(spark, Path.of(arguments[0]));
            benchmark.againstEmbedded(scratch.path().resolve("all"));
            benchmark.againstLsh(scratch.path().resolve("sample"));
        }
    }

    private void againstEmbedded(Path folder) throws IOException, InterruptedException {
        Vecs base = Vecs.map(data.resolve("base.fvecs"));
        Vecs queryFile = Vecs.map(data.resolve("query.fvecs"));
        Vecs truthFile = Vecs.map(data.resolve("truth.ivecs"));
        Map<Long, List<Long>> truth = new TreeMap<>();
        for (int i = 0; i < queryFile.rows(); i++) {
            truth.put((long) i, truthFile.ids(i));
        }
        long start = System.nanoTime();
        try (NsgShards shards = NsgShards.build(
                        read("base.fvecs", base.rows(), SHARDS), folder.toString(), ShardOptions.of(Metric.L2));
                NsgIndex index = NsgIndex.open(ShardFolders.in(folder))) {
            double built = secondsSince(start);
            System.out.printf(
                    "build: %d rows in %d shards on %d cores, %.1f s, %.0f core-microseconds and %d bytes a row%n",
                    shards.size(),
                    shards.shards(),
                    CORES,
                    built,
                    built * CORES * 1e6 / shards.size(),
                    index.info().bytes() / shards.size());
            System.out.printf(
                    "recall: %.4f%n",
                    Fixtures.recall(
                            Fixtures.found(shards.knnJoin(read("query.fvecs", queryFile.rows(), CORES), K)), truth));
            searchStages.take();

            int count = queryFile.rows() * REPEATS;
            float[][] queries = queryFile.floats(count, 1);
            index.preload();
            for (int round = 1; round <= ROUNDS; round++) {
                start = System.nanoTime();
                shards.knnJoin(read("query.fvecs", count, CORES), K)
                        .write()
                        .format("noop")
                        .mode("overwrite")
                        .save();
                double join = secondsSince(start);
                StageInfo stage = searchStages.take();
                double search = ((Long) stage.completionTime().get()
                                - (Long) stage.submissionTime().get())
                        / 1e3;
                start = System.nanoTime();
                List<Hits> hits = index.searchAll(queries, SearchOptions.top(K), CORES);
                double embedded = secondsSince(start);
                System.out.printf(
                        "round %d, queries/s: embedded %.0f, search stage %.0f (%.2f of embedded, %.1f core-microseconds a query and shard), whole join %.0f%n",
                        round,
                        hits.size() / embedded,
                        count / search,
                        embedded / search,
                        search * CORES * 1e6 / count / SHARDS,
                        count / join);
            }
        }
    }

    /** LSH joins within a distance, not by k. It is given the least distance that holds every true neighbour. */
    private void againstLsh(Path folder) throws IOException {
        Vecs base = Vecs.map(data.resolve("base.fvecs"));
        int size = Math.min(SAMPLE_ROWS, base.rows());
        float[][] rows = base.floats(size, base.rows() / size);
        float[][] queries = Vecs.map(data.resolve("query.fvecs")).floats(SAMPLE_QUERIES, 1);
        Map<Long, List<Long>> truth = Fixtures.truth(rows, queries, K, Metric.L2);
        double[] radii = IntStream.range(0, queries.length)
                .mapToDouble(i -> Fixtures.distance(
                        queries[i], rows[truth.get((long) i).getLast().intValue()], Metric.L2))
                .sorted()
                .toArray();
        Dataset<Row> left = asMlVectors(queries);
        Dataset<Row> right = asMlVectors(rows);
        System.out.printf("sample: %d rows, %d queries%n", rows.length, queries.length);

        try (NsgShards shards = NsgShards.build(right, folder.toString(), ShardOptions.of(Metric.L2))) {
            report("nsg4j", System.nanoTime(), shards.knnJoin(left, K), truth);
        }
        // About the spread of a true neighbour's projection from the query's.
        double bucket = radii[radii.length / 2] / Math.sqrt(rows[0].length);
        for (int tables : new int[] {2, 6}) {
            BucketedRandomProjectionLSHModel model = new BucketedRandomProjectionLSH()
                    .setInputCol("vector")
                    .setOutputCol("hashes")
                    .setNumHashTables(tables)
                    .setBucketLength(bucket)
                    .setSeed(1)
                    .fit(right);
            Dataset<Row> hashed = model.transform(right).localCheckpoint();
            long start = System.nanoTime();
            Dataset<Row> joined = model.approxSimilarityJoin(left, hashed, radii[radii.length - 1] * 1.001, "distance")
                    .selectExpr("datasetA.id as query_id", "datasetB.id as id", "distance")
                    .withColumn(
                            "rank",
                            row_number().over(Window.partitionBy("query_id").orderBy("distance", "id")))
                    .where(col("rank").leq(K));
            report("LSH, %d tables, buckets of %.1f".formatted(tables, bucket), start, joined, truth);
        }
    }

    private static void report(String name, long start, Dataset<Row> joined, Map<Long, List<Long>> truth) {
        Map<Long, List<Long>> found = Fixtures.found(joined);
        double seconds = secondsSince(start);
        System.out.printf(
                "  %s: recall %.3f, join %.2f s, %.1f queries/s%n",
                name, Fixtures.recall(found, truth), seconds, truth.size() / seconds);
    }

    private Dataset<Row> asMlVectors(float[][] vectors) {
        return Fixtures.dataset(spark, vectors, SHARDS)
                .withColumn("vector", array_to_vector(col("vector")))
                .localCheckpoint();
    }

    /** Each task maps the file itself. Past its end, the rows start again. */
    private Dataset<Row> read(String name, int rows, int partitions) {
        String file = data.resolve(name).toString();
        MapPartitionsFunction<Long, Row> load = ids -> {
            Vecs vectors = Vecs.map(Path.of(file));
            return Iterators.map(ids, id -> RowFactory.create(id, vectors.floats(id.intValue())));
        };
        return spark.range(0, rows, 1, partitions).mapPartitions(load, Encoders.row(Fixtures.COLUMNS));
    }

    private static double secondsSince(long start) {
        return (System.nanoTime() - start) / 1e9;
    }

    /** An fvecs or ivecs file under 2 GiB. The command line's readers would clash with Spark's libraries. */
    private record Vecs(ByteBuffer bytes, int width) {
        static Vecs map(Path file) throws IOException {
            try (FileChannel channel = FileChannel.open(file)) {
                ByteBuffer bytes = channel.map(FileChannel.MapMode.READ_ONLY, 0, Files.size(file))
                        .order(ByteOrder.LITTLE_ENDIAN);
                return new Vecs(bytes, bytes.getInt(0));
            }
        }

        int rows() {
            return bytes.capacity() / Float.BYTES / (width + 1);
        }

        float[] floats(int row) {
            float[] vector = new float[width];
            bytes.asFloatBuffer().get(row % rows() * (width + 1) + 1, vector);
            return vector;
        }

        float[][] floats(int count, int stride) {
            return IntStream.range(0, count).mapToObj(i -> floats(i * stride)).toArray(float[][]::new);
        }

        List<Long> ids(int row) {
            int[] ids = new int[K];
            bytes.asIntBuffer().get(row * (width + 1) + 1, ids);
            return Arrays.stream(ids).asLongStream().boxed().toList();
        }
    }
}
