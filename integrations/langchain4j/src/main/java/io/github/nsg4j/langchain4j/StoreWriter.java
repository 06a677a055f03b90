package io.github.nsg4j.langchain4j;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.UnaryOperator;

/** A store's folder: its writer, which threads use in turns, and the reader that follows each commit. */
final class StoreWriter implements AutoCloseable {
    /** A new store has this dimension until its first embedding, so that it can hold the folder's lock from the start. */
    private static final int FIRST_DIMENSION = 1;

    private final Lock turn = new ReentrantLock();
    private final Path folder;
    final StoreReader reader;
    private BuildOptions options = BuildOptions.of(Metric.COSINE);
    private NsgWriter writer;
    private boolean closed;

    /** Work on the folder. */
    interface Work {
        void run() throws IOException;
    }

    /** Changes to be committed together. */
    interface Changes {
        void stage(NsgWriter writer) throws IOException;
    }

    StoreWriter(Path folder, double recall, Duration delay, UnaryOperator<BuildOptions> adjust) throws IOException {
        this.folder = folder;
        UnaryOperator<BuildOptions> keep = stored -> {
            options = requireCosine(adjust.apply(requireCosine(stored)));
            return options;
        };
        writer = NsgIndex.exists(folder)
                ? NsgWriter.open(folder, keep)
                : NsgWriter.create(folder, FIRST_DIMENSION, keep.apply(options));
        try {
            upgrade();
            reader = new StoreReader(folder, recall, delay);
        } catch (IOException | RuntimeException e) {
            writer.close();
            throw e;
        }
    }

    /** Runs while no other thread writes. The methods below that throw {@link IOException} belong inside. */
    void inTurn(Work work) {
        turn.lock();
        try {
            if (closed) {
                throw new IllegalStateException("the store in " + folder + " is closed");
            }
            work.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            turn.unlock();
        }
    }

    /** An empty store takes any dimension. */
    void offerDimension(int dimension) throws IOException {
        if (dimension == writer.dimension() || reader.size() > 0) {
            return;
        }
        writer.close();
        try (NsgWriter empty = NsgWriter.replace(folder, dimension, options)) {
            empty.commit();
        } finally {
            // The store needs its writer back even on an interrupted thread, which cannot read files.
            boolean interrupted = Thread.interrupted();
            try {
                writer = NsgWriter.open(folder, _ -> options);
            } finally {
                if (interrupted) {
                    Thread.currentThread().interrupt();
                }
            }
        }
        reader.refresh();
    }

    /** Commits all of the changes or none. */
    void change(Changes changes) throws IOException {
        commit(changes);
        reader.refresh();
    }

    void compact() throws IOException {
        writer.compact();
        reader.refresh();
    }

    @Override
    public void close() {
        turn.lock();
        try {
            closed = true;
            writer.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            turn.unlock();
        }
    }

    private void commit(Changes changes) throws IOException {
        // Unlike a catch block, this also rolls back after an Error; after a commit there is nothing left to drop.
        try (Closeable _ = writer::rollback) {
            changes.stage(writer);
            writer.commit();
        }
    }

    private void upgrade() throws IOException {
        writer.commit();
        try (NsgIndex index = NsgIndex.open(folder)) {
            commit(staged -> MetadataAttributes.upgrade(index, staged));
        }
    }

    private BuildOptions requireCosine(BuildOptions given) {
        StoreReader.requireCosine(given.metric(), folder);
        return given;
    }
}
