package io.github.nsg4j.spark;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Which task of a join searches what. Shards are dealt into groups, each searched as one index. Where there are cores
 * to spare, a group has several tasks, its lanes, which share the queries.
 */
record SearchTasks(int shards, int groups, int lanes) implements Serializable {
    /** Bounds a task's share when few executors have started yet. */
    private static final long GROUP_BYTES = 4L << 30;

    /** A query is shuffled once a group, so there are as few as fill the cores. Clusters stay apart for probing. */
    static SearchTasks plan(ShardManifest manifest, int cores) {
        long wanted =
                manifest.clustered() ? manifest.shards() : Math.max(cores, Math.ceilDiv(manifest.bytes(), GROUP_BYTES));
        int groups = Math.clamp(wanted, 1, manifest.shards());
        return new SearchTasks(manifest.shards(), groups, Math.max(1, cores / groups));
    }

    int count() {
        return groups * lanes;
    }

    /** It depends on the id alone, so a retry sends each query the same way, in whatever order it reads them. */
    int task(int group, long queryId) {
        int scattered = (int) ((queryId * 0x9E3779B97F4A7C15L) >>> 33);
        return group * lanes + scattered % lanes;
    }

    List<String> shardsOf(int task) {
        return IntStream.iterate(task / lanes, shard -> shard < shards, shard -> shard + groups)
                .mapToObj(ShardManifest::shardName)
                .toList();
    }
}
