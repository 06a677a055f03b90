package io.github.nsg4j.spark;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.SearchOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.mllib.clustering.KMeans;
import org.apache.spark.mllib.linalg.Vector;
import org.apache.spark.mllib.linalg.Vectors;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/** Sharding by cluster. MLlib finds the centroids; they are kept as a small index, so the engine finds the nearest. */
final class Clusters {
    private static final int SAMPLES_A_CLUSTER = 256;
    private static final int LEAST_SAMPLES = 10_000;
    private static final int ITERATIONS = 10;

    private final List<float[]> centroids;
    private final Metric metric;

    private Clusters(List<float[]> centroids, Metric metric) {
        this.centroids = centroids;
        this.metric = metric;
    }

    static Clusters train(JavaRDD<VectorRow> rows, long count, VectorRow first, ShardOptions options) {
        boolean cosine = options.metric == Metric.COSINE;
        long seed = options.tune(BuildOptions.of(options.metric)).seed();
        double share = Math.max(LEAST_SAMPLES, (double) SAMPLES_A_CLUSTER * options.clusters) / count;
        // Vectors that the engine will refuse by id later must not spoil the centroids now.
        JavaRDD<Vector> sample = rows.sample(false, Math.min(1, share), seed)
                .map(row -> widen(row.vector, cosine))
                .filter(vector -> Double.isFinite(Vectors.norm(vector, 2)))
                .persist(StorageLevel.MEMORY_AND_DISK());
        try {
            List<float[]> centroids = new ArrayList<>();
            if (!sample.isEmpty()) {
                KMeans means = new KMeans()
                        .setK(options.clusters)
                        .setMaxIterations(ITERATIONS)
                        .setSeed(seed);
                for (Vector centre : means.run(sample.rdd()).clusterCenters()) {
                    if (!cosine || centre.numNonzeros() > 0) {
                        centroids.add(narrow(centre));
                    }
                }
            }
            if (centroids.isEmpty()) {
                float[] anywhere = new float[first.vector.length];
                Arrays.fill(anywhere, 1);
                centroids.add(anywhere);
            }
            return new Clusters(centroids, options.metric);
        } finally {
            sample.unpersist(false);
        }
    }

    /** Moves each row to the partition of its nearest centroid. The index of centroids is staged under this name. */
    JavaRDD<VectorRow> partition(JavaRDD<VectorRow> rows, ShardStore store, String name) throws IOException {
        // By inner product, the longest centroids would take nearly every row.
        save(centroids, metric == Metric.DOT ? Metric.L2 : metric, store, name);
        JavaPairRDD<Integer, byte[]> addressed = rows.mapPartitionsToPair(partition -> {
            NsgIndex nearest = FetchedIndex.open(store, List.of(name)).closeAfter(TaskContext.get());
            SearchOptions one = SearchOptions.top(1).withExact();
            return Iterators.map(
                    partition,
                    row -> new Tuple2<>((int) row.searchIn(nearest, one, "row").id(0), row.pack()));
        });
        return VectorRow.shuffle(addressed, centroids.size());
    }

    /** Saves the centroids of the clusters that got rows, each with its shard's number as its id. */
    void saveCentroids(List<Integer> clusterOfShard, ShardStore store, String name) throws IOException {
        save(clusterOfShard.stream().map(centroids::get).toList(), metric, store, name);
    }

    private static void save(List<float[]> vectors, Metric metric, ShardStore store, String name) throws IOException {
        try (LocalFolder local = LocalFolder.create()) {
            try (NsgWriter writer =
                    NsgWriter.create(local.path(), vectors.getFirst().length, BuildOptions.of(metric))) {
                for (int i = 0; i < vectors.size(); i++) {
                    writer.add(i, vectors.get(i));
                }
                writer.commit();
            }
            store.upload(local.path(), name);
        }
    }

    private static Vector widen(float[] vector, boolean toUnitLength) {
        double[] values = new double[vector.length];
        Arrays.setAll(values, i -> vector[i]);
        if (toUnitLength) {
            double length = Vectors.norm(Vectors.dense(values), 2);
            Arrays.setAll(values, i -> values[i] / length);
        }
        return Vectors.dense(values);
    }

    private static float[] narrow(Vector vector) {
        float[] values = new float[vector.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) vector.apply(i);
        }
        return values;
    }
}
