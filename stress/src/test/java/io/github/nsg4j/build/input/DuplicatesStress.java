package io.github.nsg4j.build.input;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import java.lang.foreign.Arena;
import java.lang.foreign.SegmentAllocator;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;

/** Rows that threads add at once find the same first copy in any order. Unlisted outcomes fail. */
public final class DuplicatesStress {
    /** Rows 0, 2 and 3 are one vector. */
    private static final Rows COPIES = rows(7, 8, 7, 7);

    /** Two different vectors that hash to one slot. */
    private static final Rows COLLIDING = colliding();

    private DuplicatesStress() {}

    /** Native memory, as in a build, and freed with the state that holds it. */
    private static SegmentAllocator zeroed() {
        return Arena.ofAuto();
    }

    private static Rows rows(float... values) {
        Rows rows = new Rows(zeroed().allocate((long) Float.BYTES * values.length, Float.BYTES), values.length, 1);
        for (int row = 0; row < values.length; row++) {
            rows.write(row, new float[] {values[row]});
        }
        return rows;
    }

    private static Rows colliding() {
        for (int value = 1; ; value++) {
            Rows rows = rows(0, value);
            if (add(new Duplicates(rows, zeroed()), 0) == add(new Duplicates(rows, zeroed()), 1)) {
                return rows;
            }
        }
    }

    private static long add(Duplicates duplicates, int row) {
        return duplicates.add(row, new int[1]);
    }

    @JCStressTest
    @Outcome(id = "0, 0, 0", expect = ACCEPTABLE, desc = "Every copy names the first row.")
    @State
    public static class DuplicatesOfOneVector {
        final Duplicates duplicates = new Duplicates(COPIES, zeroed());
        final long[] slots = new long[4];

        @Actor
        public void one() {
            slots[0] = add(duplicates, 0);
        }

        @Actor
        public void other() {
            slots[3] = add(duplicates, 3);
            slots[2] = add(duplicates, 2);
        }

        @Arbiter
        public void read(III_Result result) {
            result.r1 = duplicates.firstRowIn(slots[0]);
            result.r2 = duplicates.firstRowIn(slots[2]);
            result.r3 = duplicates.firstRowIn(slots[3]);
        }
    }

    @JCStressTest
    @Outcome(
            id = {"0, 1, -1", "0, 1, 1"},
            expect = ACCEPTABLE,
            desc = "Either wins the slot, and the other takes another.")
    @State
    public static class DuplicatesThatCollide {
        final Duplicates duplicates = new Duplicates(COLLIDING, zeroed());
        long first;
        long second;

        @Actor
        public void one() {
            first = add(duplicates, 0);
        }

        @Actor
        public void other() {
            second = add(duplicates, 1);
        }

        @Arbiter
        public void read(III_Result result) {
            result.r1 = duplicates.firstRowIn(first);
            result.r2 = duplicates.firstRowIn(second);
            result.r3 = Long.compare(first, second);
        }
    }
}
