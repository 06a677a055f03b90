package io.github.nsg4j.index.read;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import io.github.nsg4j.index.segment.RefCounted;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** A pinned value is never disposed of, and every value is disposed of exactly once. Unlisted outcomes fail. */
public final class ReferenceManagerStress {
    private static final int CLOSED = 0;
    private static final int DISPOSED_IN_USE = -1;

    private ReferenceManagerStress() {}

    /** Stands for a view. Its number is a plain field, so a reader that sees 0 got it unsafely. */
    static final class Value extends RefCounted {
        final AtomicInteger disposals = new AtomicInteger();
        int number;

        Value(int number) {
            this.number = number;
        }

        @Override
        protected void dispose() {
            disposals.incrementAndGet();
        }
    }

    static int read(ReferenceManager<Value> current) {
        try (ReaderSlot<Value> pin = current.pin()) {
            Value value = pin.value();
            return value.disposals.get() == 0 && value.number > 0 ? value.number : DISPOSED_IN_USE;
        } catch (IllegalStateException e) {
            return CLOSED;
        }
    }

    @JCStressTest
    @Outcome(
            id = {"0, 1", "1, 1"},
            expect = ACCEPTABLE,
            desc = "Refused or served; disposed of once.")
    @State
    public static class SearchAgainstClose {
        final Value value = new Value(1);
        final ReferenceManager<Value> current = new ReferenceManager<>(value, new ReaderTable<>(2));

        @Actor
        public void search(II_Result result) {
            result.r1 = read(current);
        }

        @Actor
        public void close() {
            current.close();
        }

        @Arbiter
        public void count(II_Result result) {
            result.r2 = value.disposals.get();
        }
    }

    @JCStressTest
    @Outcome(
            id = {"1, 1", "2, 1"},
            expect = ACCEPTABLE,
            desc = "Served by one commit or the other.")
    @State
    public static class SearchAgainstRefresh {
        final Value old = new Value(1);
        final ReferenceManager<Value> current = new ReferenceManager<>(old, new ReaderTable<>(2));

        @Actor
        public void search(II_Result result) {
            result.r1 = read(current);
        }

        @Actor
        public void refresh() {
            current.set(new Value(2));
        }

        @Arbiter
        public void count(II_Result result) {
            result.r2 = old.disposals.get();
        }
    }

    @JCStressTest
    @Outcome(
            id = {"1, 1", "2, 1"},
            expect = ACCEPTABLE,
            desc = "The snapshot has one commit or the other.")
    @State
    public static class SnapshotAgainstRefresh {
        final Value old = new Value(1);
        final ReferenceManager<Value> current = new ReferenceManager<>(old, new ReaderTable<>(2));

        @Actor
        public void snapshot(II_Result result) {
            try (ReferenceManager<Value> snapshot = current.fork()) {
                result.r1 = read(snapshot);
            }
        }

        @Actor
        public void refresh() {
            current.set(new Value(2));
        }

        @Arbiter
        public void count(II_Result result) {
            result.r2 = old.disposals.get();
        }
    }

    @JCStressTest
    @Outcome(id = "1, 1", expect = ACCEPTABLE, desc = "Neither value leaks.")
    @State
    public static class RefreshAgainstClose {
        final Value old = new Value(1);
        final Value next = new Value(2);
        final ReferenceManager<Value> current = new ReferenceManager<>(old, new ReaderTable<>(2));

        @Actor
        public void refresh(II_Result result) {
            try {
                current.set(next);
            } catch (IllegalStateException e) {
                result.r1 = CLOSED;
            }
        }

        @Actor
        public void close() {
            current.close();
        }

        @Arbiter
        public void count(II_Result result) {
            result.r1 = old.disposals.get();
            result.r2 = next.disposals.get();
        }
    }

    @JCStressTest
    @Outcome(id = "0, 1", expect = ACCEPTABLE, desc = "The last to leave disposes of it.")
    @State
    public static class TwoLastReaders {
        final Value value = new Value(1);
        final ReferenceManager<Value> current = new ReferenceManager<>(value, new ReaderTable<>(2));
        final ReaderSlot<Value> first = current.pin();
        final ReaderSlot<Value> second = current.pin();

        TwoLastReaders() {
            current.close();
        }

        @Actor
        public void one(II_Result result) {
            result.r1 = value.disposals.get();
            first.close();
        }

        @Actor
        public void other() {
            second.close();
        }

        @Arbiter
        public void count(II_Result result) {
            result.r2 = value.disposals.get();
        }
    }

    @JCStressTest
    @Outcome(id = "0, 1", expect = ACCEPTABLE, desc = "One gets the pooled pin and the other its own.")
    @State
    public static class TwoReadersOnePin {
        final Value value = new Value(1);
        final ReferenceManager<Value> current = new ReferenceManager<>(value, new ReaderTable<>(1));
        ReaderSlot<Value> first;
        ReaderSlot<Value> second;

        @Actor
        public void one() {
            first = current.pin();
        }

        @Actor
        public void other() {
            second = current.pin();
        }

        @Arbiter
        public void count(II_Result result) {
            current.close();
            first.close();
            result.r1 = value.disposals.get();
            second.close();
            result.r2 = value.disposals.get();
        }
    }

    @JCStressTest
    @Outcome(
            id = {"0, 1", "1, 1"},
            expect = ACCEPTABLE,
            desc = "Too late, or in time and kept alive.")
    @State
    public static class RetainAgainstLastRelease {
        final Value value = new Value(1);

        @Actor
        public void retain(II_Result result) {
            if (value.tryRetain()) {
                result.r1 = value.disposals.get() == 0 ? 1 : DISPOSED_IN_USE;
                value.release();
            }
        }

        @Actor
        public void release() {
            value.release();
        }

        @Arbiter
        public void count(II_Result result) {
            result.r2 = value.disposals.get();
        }
    }
}
