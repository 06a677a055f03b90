package io.github.nsg4j.search.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The walk's queues agree with the JDK's over random steps, and are as good as new once cleared. */
class QueuesTest {
    private static final float[] EXTREMES = {0, Float.MIN_VALUE, Float.MAX_VALUE, -Float.MAX_VALUE, 1, -1};

    private final Random random = new Random(1);

    private float distance() {
        return random.nextInt(8) == 0 ? EXTREMES[random.nextInt(EXTREMES.length)] : (float) random.nextGaussian(2, 2);
    }

    @Test
    void scoredValuesOrderByDistanceThenIndex() {
        for (int i = 0; i < 10_000; i++) {
            float a = distance();
            float b = distance();
            int first = random.nextInt(Integer.MAX_VALUE);
            int second = random.nextInt(Integer.MAX_VALUE);
            assertThat(Scored.distance(Scored.of(a, first))).isEqualTo(a);
            assertThat(Scored.index(Scored.of(a, first))).isEqualTo(first);
            assertThat(Scored.of(a, first) < Scored.of(b, second)).isEqualTo(a == b ? first < second : a < b);
        }
    }

    @Test
    void longHeap() {
        LongHeap heap = new LongHeap();
        for (int round = 0; round < 30; round++) {
            heap.clear();
            PriorityQueue<Long> model = new PriorityQueue<>();
            for (int step = 0; step < 60 * round; step++) {
                long value = random.nextBoolean() ? random.nextLong() : Long.MAX_VALUE + (long) random.nextInt(-2, 3);
                int action = model.isEmpty() ? 0 : random.nextInt(4 + round % 3);
                if (action < 2) {
                    heap.add(value);
                    model.add(value);
                } else if (action == 2) {
                    assertThat(heap.least()).isEqualTo(model.remove());
                    heap.replaceLeast(value);
                    model.add(value);
                } else {
                    assertThat(heap.removeLeast()).isEqualTo(model.remove());
                }
                assertThat(heap.size()).isEqualTo(model.size());
            }
        }
    }

    @Test
    void nearest() {
        Nearest nearest = new Nearest();
        for (int capacity : new int[] {1, 100, 2, Integer.MAX_VALUE, 10}) {
            nearest.reset(capacity);
            TreeSet<Long> model = new TreeSet<>();
            for (int index = 0; index < 1000; index++) {
                long scored = Scored.of(distance(), index * 7919 % 1000);
                model.add(scored);
                if (model.size() > capacity) {
                    model.removeLast();
                }
                assertThat(nearest.offer(scored)).isEqualTo(model.contains(scored));
                assertThat(nearest.limit())
                        .isEqualTo(model.size() == capacity ? Scored.distance(model.last()) : Float.POSITIVE_INFINITY);
            }
            while (!model.isEmpty()) {
                assertThat(nearest.removeGreatest()).isEqualTo(model.removeLast());
            }
            assertThat(nearest.size()).isZero();
        }
    }

    @Test
    void pool() {
        Pool pool = new Pool();
        for (int round = 0; round < 40; round++) {
            pool.reset(1 + random.nextInt(40));
            List<Long> model = new ArrayList<>();
            while (model.size() < 60 * round) {
                long[] added = new long[random.nextInt(1, 100)];
                Arrays.setAll(added, i -> Scored.of(distance(), model.size() + i));
                pool.addAll(added, 0, added.length);
                Arrays.stream(added).forEach(model::add);
                Collections.sort(model);
                int rank = random.nextInt(1 + model.size() / (1 + round % 8));
                assertThat(pool.get(rank)).isEqualTo(rank < model.size() ? model.get(rank) : Pool.NOTHING);
                assertThat(pool.countUpTo(model.get(rank / 2))).isEqualTo(rank / 2 + 1);
            }
            assertThat(IntStream.range(0, pool.size()).mapToObj(pool::get).toList())
                    .isEqualTo(model);
        }
    }
}
