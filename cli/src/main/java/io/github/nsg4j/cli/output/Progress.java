package io.github.nsg4j.cli.output;

import io.github.nsg4j.ProgressListener;
import java.io.PrintStream;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** One progress bar, redrawn in place for each step in turn. Work that ends quickly never shows it. */
public final class Progress implements ProgressListener, AutoCloseable {
    static final String ERASE_LINE = "\r\033[K";
    public static final long UNKNOWN_TOTAL = -1;

    private static final long QUIET_NANOS = 300_000_000;
    private static final int COLUMNS = 79;

    private final @Nullable PrintStream terminal;
    private final long start = System.nanoTime();
    private String step = "";
    private @Nullable ProgressBar bar;
    private boolean waiting;

    public Progress(@Nullable PrintStream terminal) {
        this.terminal = terminal;
    }

    @Override
    public void progress(String step, long done, long total) {
        if (terminal != null && System.nanoTime() - start >= QUIET_NANOS) {
            show(terminal, step, done, total);
        }
    }

    /** Names a wait of unknown length, until the next step or the end erases it. */
    public synchronized void waitingFor(String what) {
        erase();
        if (terminal != null) {
            terminal.print(ERASE_LINE + what + "...");
            waiting = true;
        }
    }

    private synchronized void show(PrintStream terminal, String step, long done, long total) {
        if (bar == null || !step.equals(this.step) || (total > 0 && total != bar.getMax())) {
            erase();
            this.step = step;
            bar = new ProgressBarBuilder()
                    .setTaskName(step)
                    .setInitialMax(total > 0 ? total : UNKNOWN_TOTAL)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(200)
                    .setConsumer(new DelegatingProgressBarConsumer(line -> terminal.print(ERASE_LINE + line), COLUMNS))
                    .build();
        }
        bar.stepTo(done);
    }

    @Override
    public void close() {
        erase();
    }

    /** Erases the bar. A later step starts a new one. */
    public synchronized void erase() {
        if (bar != null) {
            bar.close();
        }
        if ((bar != null || waiting) && terminal != null) {
            terminal.print(ERASE_LINE);
        }
        bar = null;
        waiting = false;
    }
}
