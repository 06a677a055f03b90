package io.github.nsg4j.cli.output;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** A command's two streams, both UTF-8: results go to standard output, progress and messages to standard error. */
public final class Terminal {
    private final OutputStream out;
    private final PrintStream err;
    private final boolean interactive;

    /** With {@code interactive}, standard error is a terminal, and long work draws a progress bar on it. */
    public Terminal(OutputStream out, OutputStream err, boolean interactive) {
        this.out = out;
        this.err = new PrintStream(err, true, StandardCharsets.UTF_8);
        this.interactive = interactive;
    }

    public OutputStream out() {
        return out;
    }

    /** Prints a result and a line end. The caller has made any text of the user's printable. */
    public void print(String text) throws IOException {
        out.write((text + "\n").getBytes(StandardCharsets.UTF_8));
    }

    public void note(String message) {
        err.println(interactive ? Progress.ERASE_LINE + Text.printable(message) : Text.printable(message));
    }

    public void trace(Throwable failure) {
        failure.printStackTrace(err);
    }

    public Progress progress() {
        return new Progress(interactive ? err : null);
    }
}
