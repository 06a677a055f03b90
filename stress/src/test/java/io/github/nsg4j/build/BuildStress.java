package io.github.nsg4j.build;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import java.lang.foreign.Arena;
import java.lang.foreign.SegmentAllocator;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;

/** The tables that build threads fill at once end up the same in any order. Unlisted outcomes fail. */
public final class BuildStress {
    /** Rows 0, 2 and 3 are one vector. */
    private static final Rows COPIES = rows(7, 8, 7, 7);

    /** Two different vectors that hash to one slot. */
    private static final Rows COLLIDING = colliding();

    private BuildStress() {}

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
    @Outcome(id = "2, 1, 5", expect = ACCEPTABLE, desc = "Each slot keeps the least value offered to it.")
    @State
    public static class OffersToTheSameSlots {
        final Offers offers = new Offers(1, 2, zeroed());

        @Actor
        public void one() {
            offers.offer(0, 0, 3);
            offers.offer(0, 0, 1);
            offers.offer(0, 1, 6);
        }

        @Actor
        public void other() {
            offers.offer(0, 0, 2);
            offers.offer(0, 1, 7);
            offers.offer(0, 1, 5);
        }

        @Arbiter
        public void read(III_Result result) {
            long[] kept = new long[2];
            result.r1 = offers.read(0, kept);
            result.r2 = (int) kept[0];
            result.r3 = (int) kept[1];
        }
    }

    @JCStressTest
    @Outcome(id = "1, 1, 2", expect = ACCEPTABLE, desc = "Neither count disturbs the other key's.")
    @State
    public static class GroupsCountNeighbouringKeys {
        final Groups groups = new Groups(2, 3, zeroed());

        @Actor
        public void one() {
            groups.count(0);
        }

        @Actor
        public void other() {
            groups.count(1);
            groups.count(1);
        }

        @Arbiter
        public void fill(III_Result result) {
            groups.seal();
            groups.add(0, 1);
            groups.add(1, 2);
            groups.add(1, 3);
            result.r1 = groups.size(0);
            result.r2 = (int) groups.start(1);
            result.r3 = groups.size(1);
        }
    }

    @JCStressTest
    @Outcome(id = "1, 2, 3", expect = ACCEPTABLE, desc = "No value is lost, and a key's keep their order.")
    @State
    public static class GroupsAddToNeighbouringKeys {
        final Groups groups = new Groups(2, 3, zeroed());

        GroupsAddToNeighbouringKeys() {
            groups.count(0);
            groups.count(0);
            groups.count(1);
            groups.seal();
        }

        @Actor
        public void one() {
            groups.add(0, 1);
            groups.add(0, 2);
        }

        @Actor
        public void other() {
            groups.add(1, 3);
        }

        @Arbiter
        public void read(III_Result result) {
            result.r1 = groups.get(0).get(0);
            result.r2 = groups.get(0).get(1);
            result.r3 = groups.get(1).get(0);
        }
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
