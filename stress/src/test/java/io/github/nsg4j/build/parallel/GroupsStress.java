package io.github.nsg4j.build.parallel;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import java.lang.foreign.Arena;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;

/** Threads that fill neighbouring keys do not disturb each other. Unlisted outcomes fail. */
public final class GroupsStress {
    private GroupsStress() {}

    @JCStressTest
    @Outcome(id = "1, 1, 2", expect = ACCEPTABLE, desc = "Neither count disturbs the other key's.")
    @State
    public static class GroupsCountNeighbouringKeys {
        final Groups groups = new Groups(2, 3, Arena.ofAuto());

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
        final Groups groups = new Groups(2, 3, Arena.ofAuto());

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
}
