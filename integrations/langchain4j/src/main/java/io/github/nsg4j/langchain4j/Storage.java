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
import java.util.Collection;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.UnaryOperator;

/** A store's folder: its writer, which threads use in turns, and the catalogue that follows each commit. */
final class Storage implements AutoCloseable {
    /** A new store has this dimension until its first embedding, so that it can hold the folder's lock from the start. */
    private static final int FIRST_DIMENSION = 1;

    private static final long MERGE_CHECK_NANOS = Duration.ofSeconds(1).toNanos();

    private final Lock turn = new ReentrantLock();
    private final Path folder;
    private final Catalogue catalogue;
    private BuildOptions options = BuildOptions.of(Metric.COSINE);
    private NsgWriter writer;
    private boolean closed;

    /** Set from a commit until the catalogue has followed it, and so left set by a failure of either. */
    private boolean catalogueBehind;

    private volatile long lastCheck = System.nanoTime();

    /** Work on the folder. */
    interface Work {
        void run() throws IOException;
    }

    /** Changes to be committed together. */
    interface Changes {
        void stage(NsgWriter writer) throws IOException;
    }

    Storage(Path folder, UnaryOperator<BuildOptions> adjust) throws IOException {
        this.folder = folder;
        UnaryOperator<BuildOptions> keep = stored -> {
            options = requireCosine(adjust.apply(requireCosine(stored)));
            return options;
        };
        writer = NsgIndex.exists(folder)
                ? NsgWriter.open(folder, keep)
                : NsgWriter.create(folder, FIRST_DIMENSION, keep.apply(options));
        try {
            writer.commit();
            catalogue = new Catalogue(folder);
        } catch (IOException | RuntimeException e) {
            writer.close();
            throw e;
        }
    }

    /** Also looks, now and then, for a background merge that ended after the last write: it makes searches faster. */
    Catalogue catalogue() {
        long now = System.nanoTime();
        if (now - lastCheck > MERGE_CHECK_NANOS && !Thread.currentThread().isInterrupted() && turn.tryLock()) {
            try {
                lastCheck = now;
                inTurn(catalogue::followMerges);
            } finally {
                turn.unlock();
            }
        }
        return catalogue;
    }

    /** Runs while no other thread writes. The methods below that throw {@link IOException} belong inside. */
    void inTurn(Work work) {
        turn.lock();
        try {
            if (closed) {
                throw new IllegalStateException("the store in " + folder + " is closed");
            }
            if (catalogueBehind) {
                reopenCatalogue();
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
        if (dimension == writer.dimension() || catalogue.size() > 0) {
            return;
        }
        writer.close();
        catalogueBehind = true;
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
        reopenCatalogue();
    }

    /** Commits all of the changes or none. They touch only the rows with these string ids. */
    void change(Collection<String> keys, Changes changes) throws IOException {
        commit(changes);
        catalogue.follow(keys);
        catalogueBehind = false;
    }

    void clear() throws IOException {
        commit(NsgWriter::deleteAll);
        reopenCatalogue();
    }

    void compact() throws IOException {
        writer.compact();
        catalogue.followMerges();
    }

    @Override
    public void close() {
        turn.lock();
        try (catalogue) {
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
            catalogueBehind = true;
            writer.commit();
        }
    }

    private void reopenCatalogue() throws IOException {
        catalogue.reopen();
        catalogueBehind = false;
    }

    private BuildOptions requireCosine(BuildOptions given) {
        if (given.metric() != Metric.COSINE) {
            throw new IllegalArgumentException(
                    "an embedding store needs the metric COSINE, but " + folder + " has " + given.metric());
        }
        return given;
    }
}
