package io.github.nsg4j.spark;

import io.github.nsg4j.Metric;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/**
 * A collection of vectors held as NSG shards in a folder of any Hadoop file system. It lives on the driver, and
 * threads may share it. Executors keep the shards they have fetched until {@link #close}.
 *
 * <p>Ids are unique whole numbers. Vectors are arrays of numbers or ML vectors. One that is null, has another length
 * or is refused by the engine fails the Spark job with its id.
 */
public final class NsgShards implements AutoCloseable {
    private final JavaSparkContext context;
    private final ShardManifest manifest;
    private final ExecutorCache cache;
    private @Nullable Placement placement;
    private boolean closed;

    private NsgShards(SparkSession spark, ShardStore store, ShardManifest manifest) {
        this.context = JavaSparkContext.fromSparkContext(spark.sparkContext());
        this.manifest = manifest;
        this.cache = new ExecutorCache(UUID.randomUUID(), store, manifest);
    }

    /**
     * Builds one NSG for each partition that has rows, or for each cluster, and publishes all of them or none.
     *
     * @throws java.nio.file.FileAlreadyExistsException unless the folder is new or empty
     * @throws IllegalArgumentException if there are no rows, an id repeats, or a column has the wrong type
     */
    public static NsgShards build(Dataset<?> rows, String folder, ShardOptions options) throws IOException {
        ShardStore store = ShardStore.at(rows.sparkSession(), folder);
        return new NsgShards(rows.sparkSession(), store, ShardBuild.run(rows, store, options));
    }

    /**
     * Opens shards that were built earlier. It reads only their manifest.
     *
     * @throws java.nio.file.NoSuchFileException if the folder holds no finished build
     */
    public static NsgShards open(SparkSession spark, String folder) throws IOException {
        ShardStore store = ShardStore.at(spark, folder);
        return new NsgShards(spark, store, store.manifest());
    }

    /** The k nearest rows of each query, at a recall of at least 0.95; see {@link #knnJoin(Dataset, JoinOptions)}. */
    public Dataset<Row> knnJoin(Dataset<?> queries, int k) {
        return knnJoin(queries, JoinOptions.top(k));
    }

    /**
     * The nearest rows of each query over all shards, as {@code query_id}, {@code rank} (from 1), {@code id} and {@code
     * distance}. The first call has the executors fetch the shards; the searches wait for an action on the result.
     *
     * @throws IllegalArgumentException if a column has the wrong type, or probes are asked of shards without clusters
     */
    public Dataset<Row> knnJoin(Dataset<?> queries, JoinOptions options) {
        if (options.probes != 0 && !manifest.clustered()) {
            throw new IllegalArgumentException("probes need shards built by cluster, and those in "
                    + cache.store().path() + " were built by partition");
        }
        Placement placed = place();
        return new KnnJoin(cache, placed.tasks, options).run(queries, placed.homes);
    }

    /** The number of rows in all shards, as built. */
    public long size() {
        return manifest.rows();
    }

    /** The number of shards. */
    public int shards() {
        return manifest.shards();
    }

    /** The length of each vector. */
    public int dimension() {
        return manifest.dimension();
    }

    /** How distance is measured. */
    public Metric metric() {
        return manifest.metric();
    }

    /** Has the executors unmap the shards and delete their copies. The published shards stay. */
    @Override
    public synchronized void close() {
        closed = true;
        Placement placed = placement;
        placement = null;
        if (placed != null && !context.sc().isStopped()) {
            ExecutorCache shared = cache;
            // Spark cannot address each executor. One that none of these tasks reaches lets go when it exits.
            placed.homes.union(numbers(context.defaultParallelism())).foreach(_ -> shared.release());
            placed.homes.unpersist(false);
        }
    }

    /** Spreads the shards over the executors. Spark then runs each later task where its cached number lies. */
    private synchronized Placement place() {
        if (closed) {
            throw new IllegalStateException("the shards in " + cache.store().path() + " are closed");
        }
        if (placement == null) {
            ExecutorCache shared = cache;
            SearchTasks tasks = SearchTasks.plan(manifest, context.defaultParallelism());
            JavaRDD<Integer> homes = numbers(tasks.count()).persist(StorageLevel.MEMORY_AND_DISK());
            placement = new Placement(tasks, homes);
            homes.foreach(task -> shared.open(tasks.shardsOf(task)).preload());
        }
        return placement;
    }

    /** One number in each partition. */
    private JavaRDD<Integer> numbers(int count) {
        List<Integer> numbers = IntStream.range(0, count).boxed().toList();
        return context.parallelize(numbers, count);
    }

    private record Placement(SearchTasks tasks, JavaRDD<Integer> homes) {}
}
