package io.github.nsg4j.spark;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.IndexInfo;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.Row;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import scala.Tuple4;

/** Builds a partition's NSG on the executor's disk, and uploads it to a folder that only this attempt knows. */
record ShardTask(ShardStore store, String staging, int dimension, KeptColumns kept, ShardOptions options)
        implements Serializable {
    /** What an attempt made. It reaches the driver as a tuple, because Kryo cannot carry records. */
    record Built(int partition, String folder, long rows, long bytes) {
        static Built of(Tuple4<Integer, String, Long, Long> tuple) {
            return new Built(tuple._1(), tuple._2(), tuple._3(), tuple._4());
        }
    }

    /** Gives one {@link Built}, or none for an empty partition. */
    Iterator<Tuple4<Integer, String, Long, Long>> run(Iterator<VectorRow> rows) throws IOException {
        if (!rows.hasNext()) {
            return Collections.emptyIterator();
        }
        TaskContext task = TaskContext.get();
        String folder = staging + "/" + task.partitionId() + "-" + task.taskAttemptId();
        try (LocalFolder local = LocalFolder.create()) {
            IndexInfo info = build(rows, local.path(), options.tune(defaults(task)));
            store.upload(local.path(), folder);
            return List.of(new Tuple4<>(task.partitionId(), folder, info.rows(), info.bytes()))
                    .iterator();
        }
    }

    private IndexInfo build(Iterator<VectorRow> rows, Path folder, BuildOptions build) throws IOException {
        // After a failure, closing the writer drops its rows and only adds a suppressed exception.
        try (NsgWriter writer = NsgWriter.create(folder, dimension, build)) {
            // Every shard has every attribute, even one that none of its rows has.
            kept.types().forEach(writer::declare);
            while (rows.hasNext()) {
                VectorRow row = rows.next();
                try {
                    writer.add(Row.of(row.id, row.vector).withAll(kept.unpack(row.kept)));
                } catch (IllegalArgumentException e) {
                    throw row.refused("row", e);
                }
            }
            writer.commit();
        }
        try (NsgIndex index = NsgIndex.open(folder)) {
            return index.info();
        }
    }

    /** The task's share of the executor. Spark does not interrupt a task that it kills, so the build has to ask. */
    private BuildOptions defaults(TaskContext task) {
        BuildOptions whole = BuildOptions.of(options.metric);
        double cpus = task.cpuAmount().doubleValue();
        double cores = Math.max(cpus, SparkEnv.get().conf().getInt("spark.executor.cores", whole.threads()));
        return whole.withThreads((int) Math.ceil(cpus))
                .withMemory((long) (whole.memory() * (cpus / cores)))
                .withProgress((step, done, total) -> {
                    if (task.isInterrupted()) {
                        throw new TaskKilledException();
                    }
                });
    }
}
