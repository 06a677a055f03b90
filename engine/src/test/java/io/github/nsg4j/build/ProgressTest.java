package io.github.nsg4j.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.ProgressListener;
import io.github.nsg4j.testing.Draw;
import io.github.nsg4j.testing.Sample;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A build reports its progress, and can be stopped at any step without a trace. */
class ProgressTest {
    private static final Sample SAMPLE = new Draw(1).ordinary(4000, 16, Metric.L2);
    private static final Collection<Report> REPORTS = new ConcurrentLinkedQueue<>();

    @TempDir
    Path folder;

    private record Report(String step, long done, long total) {}

    @BeforeAll
    static void listenToAWholeBuild(@TempDir Path whole) throws IOException {
        build(whole, (step, done, total) -> REPORTS.add(new Report(step, done, total)));
    }

    @AfterEach
    void clearTheInterrupt() {
        Thread.interrupted();
    }

    private static void build(Path target, ProgressListener listener) throws IOException {
        SAMPLE.write(target, SAMPLE.options().withThreads(4).withProgress(listener));
    }

    static List<String> steps() {
        return REPORTS.stream().map(Report::step).distinct().toList();
    }

    @Test
    void severalStepsReportOnTheWay() {
        assertThat(steps()).hasSizeGreaterThanOrEqualTo(3).noneMatch(String::isBlank);
        assertThat(REPORTS).allMatch(report -> report.done() >= 0 && report.done() <= report.total());
        assertThat(REPORTS).anyMatch(report -> report.done() > 0 && report.done() < report.total());
    }

    @ParameterizedTest
    @MethodSource("steps")
    void aStepEndsComplete(String step) {
        Report last = REPORTS.stream()
                .filter(report -> report.step().equals(step))
                .toList()
                .getLast();
        assertThat(last.done()).isEqualTo(last.total());
    }

    @ParameterizedTest
    @MethodSource("steps")
    void anInterruptLeavesNothing(String interruptedStep) {
        Thread caller = Thread.currentThread();
        assertThatThrownBy(() -> build(folder, (step, _, _) -> {
                    if (step.equals(interruptedStep)) {
                        caller.interrupt();
                    }
                }))
                .isInstanceOf(InterruptedIOException.class);
        assertThat(Thread.interrupted()).as("the interrupt is kept").isTrue();
        assertNothingIsLeft();
    }

    @Test
    void aListenerThatThrowsEndsTheBuild() {
        RuntimeException refusal = new UnsupportedOperationException("no more");
        assertThatThrownBy(() -> build(folder, (step, _, _) -> {
                    if (step.equals(steps().getLast())) {
                        throw refusal;
                    }
                }))
                .isSameAs(refusal);
        assertNothingIsLeft();
    }

    private void assertNothingIsLeft() {
        assertThat(NsgIndex.exists(folder)).isFalse();
        assertThat(folder).isEmptyDirectory();
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().equals("nsg4j-build"));
    }
}
