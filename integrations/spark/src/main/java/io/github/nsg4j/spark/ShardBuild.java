package io.github.nsg4j.spark;

import io.github.nsg4j.spark.ShardTask.Built;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;

/** The driver's side of a build: check the rows, build a shard for each partition or cluster, publish. */
final class ShardBuild {
    private ShardBuild() {}

    static ShardManifest run(Dataset<?> data, ShardStore store, ShardOptions options) throws IOException {
        try (Publication publication = Publication.begin(store)) {
            KeptColumns kept = KeptColumns.of(data, options.keep);
            JavaRDD<VectorRow> read = options.columns.read(data, kept);
            long count = options.columns.countUnique(data);
            if (count == 0) {
                throw new IllegalArgumentException("there are no rows to build shards from");
            }
            VectorRow first = VectorRow.unpack(read.map(VectorRow::pack).first());
            int dimension = first.vector.length;
            JavaRDD<VectorRow> rows = requireDimension(read, first.id, dimension);

            Clusters clusters = options.clusters == 0 ? null : Clusters.train(rows, count, first, options);
            if (clusters != null) {
                rows = clusters.partition(rows, store, publication.staging + "/clusters");
            }
            ShardTask task = new ShardTask(store, publication.staging, dimension, kept, options);
            List<Built> shards = SettledJob.collect(rows.mapPartitions(task::run)).stream()
                    .map(Built::of)
                    .toList();
            long built = shards.stream().mapToLong(Built::rows).sum();
            if (built != count) {
                throw new IllegalStateException("the input had " + count + " rows when counted and " + built
                        + " when built; if it changes between readings, save or checkpoint it first");
            }

            Map<String, String> folders = new LinkedHashMap<>();
            for (Built shard : shards) {
                folders.put(ShardManifest.shardName(folders.size()), shard.folder());
            }
            if (clusters != null) {
                String staged = publication.staging + "/" + ShardManifest.CENTROIDS;
                clusters.saveCentroids(shards.stream().map(Built::partition).toList(), store, staged);
                folders.put(ShardManifest.CENTROIDS, staged);
            }
            long bytes = shards.stream().mapToLong(Built::bytes).sum();
            ShardManifest manifest = new ShardManifest(
                    publication.build, options.metric, dimension, count, bytes, shards.size(), clusters != null);
            publication.commit(folders, manifest);
            return manifest;
        }
    }

    /** Names both rows, since the first may be the wrong one. */
    private static JavaRDD<VectorRow> requireDimension(JavaRDD<VectorRow> rows, long firstId, int dimension) {
        return rows.map(row -> {
            if (row.vector.length != dimension) {
                throw new IllegalArgumentException("the row with id " + row.id + " has " + row.vector.length
                        + " dimensions, but the row with id " + firstId + " has " + dimension);
            }
            return row;
        });
    }
}
