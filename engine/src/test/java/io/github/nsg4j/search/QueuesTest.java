package io.github.nsg4j.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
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
    void bucketsRiseWithDistanceAndAreNarrow() {
        for (int i = 0; i < 10_000; i++) {
            float a = distance();
            float b = distance();
            assertThat(BucketQueue.bucket(Math.min(a, b))).isBetween(0, BucketQueue.bucket(Math.max(a, b)));
            float c = random.nextFloat(1, 1000);
            assertThat(BucketQueue.bucket(c)).isLessThan(BucketQueue.bucket(1.01f * c));
        }
    }

    @Test
    void bucketQueue() {
        BucketQueue queue = new BucketQueue();
        for (int round = 0; round < 20; round++) {
            queue.clear();
            Map<Integer, Integer> buckets = new HashMap<>();
            TreeSet<Integer> model = new TreeSet<>(
                    Comparator.<Integer, Integer>comparing(buckets::get).thenComparing(node -> node));
            for (int node = 0; node < 200 * round; node++) {
                float distance = distance();
                if (random.nextInt(3) <= round % 2) {
                    add(queue, distance, node);
                    buckets.put(node, BucketQueue.bucket(distance));
                    model.add(node);
                    continue;
                }
                int last = BucketQueue.bucket(random.nextBoolean() ? distance : Float.POSITIVE_INFINITY);
                int polled = queue.poll(last);
                if (model.isEmpty() || buckets.get(model.first()) > last) {
                    assertThat(polled).isEqualTo(BucketQueue.EMPTY);
                } else {
                    assertThat(buckets.get(polled)).isEqualTo(buckets.get(model.first()));
                    assertThat(model.remove(polled)).isTrue();
                }
            }
        }
    }

    @Test
    void aHugeBucketQueueKeepsItsNearestInOrder() {
        BucketQueue queue = new BucketQueue();
        float[] distances = new float[3_000_000];
        int near = 0;
        for (int node = 0; node < distances.length; node++) {
            distances[node] = random.nextFloat(1, 17);
            near += distances[node] < 2 ? 1 : 0;
            add(queue, distances[node], node);
        }
        int[] buckets = IntStream.generate(() -> queue.poll(Integer.MAX_VALUE))
                .takeWhile(node -> node != BucketQueue.EMPTY)
                .map(node -> BucketQueue.bucket(distances[node]))
                .toArray();
        assertThat(buckets).isSorted().hasSizeLessThanOrEqualTo(1 << 20);
        assertThat(IntStream.of(buckets)
                        .filter(bucket -> bucket < BucketQueue.bucket(2))
                        .count())
                .isEqualTo(near);
    }

    private void add(BucketQueue queue, float distance, int node) {
        int position = random.nextInt(Integer.SIZE);
        float[] distances = new float[Integer.SIZE];
        int[] nodes = new int[Integer.SIZE];
        distances[position] = distance;
        nodes[position] = node;
        queue.addAll(1 << position, distances, nodes);
    }
}
