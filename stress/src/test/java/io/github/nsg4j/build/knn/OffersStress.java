package io.github.nsg4j.build.knn;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import java.lang.foreign.Arena;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;

/** Offers that threads make at once end up the same in any order. Unlisted outcomes fail. */
public final class OffersStress {
    private OffersStress() {}

    @JCStressTest
    @Outcome(id = "2, 1, 5", expect = ACCEPTABLE, desc = "Each slot keeps the least value offered to it.")
    @State
    public static class OffersToTheSameSlots {
        final Offers offers = new Offers(1, 2, Arena.ofAuto());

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
}
