package io.github.nsg4j.springai;

import io.github.nsg4j.AttributeType;
import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import java.util.function.UnaryOperator;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/** A store's index, which a background thread keeps on the newest commit, and its writer unless it is read-only. */
final class StoreFolder implements Closeable {
    final Path path;
    final NsgIndex index;
    private final @Nullable NsgWriter writer;
    private final ScheduledExecutorService refresher = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("nsg4j-refresh").daemon().factory());

    /** Changes that are committed together. */
    interface Batch {
        void applyTo(NsgWriter writer) throws IOException;
    }

    /** Makes an empty store, unless the folder holds an index. Only then is the dimension asked for. */
    static void createIfAbsent(Path path, IntSupplier dimension, UnaryOperator<BuildOptions> adjust)
            throws IOException {
        if (NsgIndex.exists(path)) {
            return;
        }
        BuildOptions options = adjust.apply(BuildOptions.of(Metric.COSINE));
        if (options.metric() != Metric.COSINE) {
            throw new IllegalArgumentException("a vector store's metric is COSINE, not " + options.metric());
        }
        try (NsgWriter empty = NsgWriter.create(path, dimension.getAsInt(), options)) {
            empty.declare(MetadataAttributes.MARK, AttributeType.BOOLEAN);
            empty.commit();
        }
    }

    StoreFolder(Path path, boolean readOnly, UnaryOperator<BuildOptions> adjust, Duration refreshInterval)
            throws IOException {
        this.path = path;
        index = NsgIndex.open(path);
        try {
            if (!index.attributeTypes().containsKey(MetadataAttributes.MARK)) {
                throw new IllegalArgumentException(path + " holds an index that is not a Spring AI vector store");
            }
            writer = readOnly ? null : NsgWriter.open(path, adjust);
        } catch (IOException | RuntimeException e) {
            index.close();
            throw e;
        }
        long nanos = TimeUnit.NANOSECONDS.convert(refreshInterval);
        var _ = refresher.scheduleWithFixedDelay(this::refreshOrWarn, 0, nanos, TimeUnit.NANOSECONDS);
    }

    NsgWriter writer() {
        if (writer == null) {
            throw new UnsupportedOperationException("the vector store in " + path + " is read-only");
        }
        return writer;
    }

    /** Commits the whole batch or none of it, and has searches see it. */
    synchronized void commit(Batch batch) {
        NsgWriter changes = writer();
        try (Closeable _ = changes::rollback) {
            batch.applyTo(changes);
            changes.commit();
            index.refresh();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void refreshOrWarn() {
        try {
            index.refresh();
        } catch (IOException | RuntimeException e) {
            LogFactory.getLog(NsgVectorStore.class).warn("Searches of " + path + " stay on an older commit", e);
        }
    }

    @Override
    public synchronized void close() throws IOException {
        refresher.close();
        try (index) {
            if (writer != null) {
                writer.close();
            }
        }
    }
}
