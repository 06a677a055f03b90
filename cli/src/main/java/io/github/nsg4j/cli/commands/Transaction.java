package io.github.nsg4j.cli.commands;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.cli.output.Progress;
import io.github.nsg4j.cli.output.Terminal;
import io.github.nsg4j.cli.process.Cancellation;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.function.UnaryOperator;

/** One command's changes to an index: all committed, or on any failure or Ctrl-C before that all rolled back. */
final class Transaction {
    /** Makes the changes and returns how many rows they touch. */
    interface Changes {
        long apply(NsgWriter writer) throws IOException;
    }

    private Transaction() {}

    /** Changes an existing index, with its stored options adjusted, and sees out the merges that this makes due. */
    static long run(
            Path index, UnaryOperator<BuildOptions> adjust, Progress progress, Terminal terminal, Changes changes)
            throws IOException {
        try (Cancellation _ = new Cancellation();
                progress;
                NsgWriter writer =
                        NsgWriter.open(index, stored -> adjust.apply(stored).withProgress(progress))) {
            long rows = commit(writer, changes);
            try {
                progress.waitingFor("merging segments");
                writer.awaitMerges();
            } catch (InterruptedIOException stopped) {
                // Someone who took the command for undone would run it again, and add the rows twice.
                terminal.note(
                        "The changes are committed. Only a merge of segments was stopped; a later one redoes it.");
                throw stopped;
            }
            return rows;
        }
    }

    /** Applies the changes, commits them and closes the writer. */
    static long run(NsgWriter writer, Changes changes) throws IOException {
        try (writer) {
            return commit(writer, changes);
        }
    }

    private static long commit(NsgWriter writer, Changes changes) throws IOException {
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
