package io.github.nsg4j.cli;

import io.github.nsg4j.NsgWriter;
import java.io.IOException;
import java.nio.file.Path;

/** One command's changes to an index: all committed, or on any failure or Ctrl-C all rolled back. */
final class Transaction {
    /** Makes the changes and returns how many rows they touch. */
    interface Changes {
        long apply(NsgWriter writer) throws IOException;
    }

    private Transaction() {}

    /** Changes an existing index. */
    static long run(Path index, ResourceOptions resources, Progress progress, Changes changes) throws IOException {
        resources.check();
        try (Cancellation _ = new Cancellation();
                progress) {
            return run(NsgWriter.open(index, stored -> resources.applyTo(stored, progress)), changes);
        }
    }

    /** Applies the changes, commits them and closes the writer. */
    static long run(NsgWriter writer, Changes changes) throws IOException {
        try (writer) {
            try {
                long rows = changes.apply(writer);
                writer.commit();
                return rows;
            } catch (IOException | RuntimeException | Error failure) {
                // A pending interrupt would close every channel that cleaning up touches.
                Thread.interrupted();
                try {
                    writer.rollback();
                } catch (IOException | RuntimeException another) {
                    failure.addSuppressed(another);
                }
                throw failure;
            }
        }
    }
}
