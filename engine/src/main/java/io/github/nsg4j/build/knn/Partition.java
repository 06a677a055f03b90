package io.github.nsg4j.build.knn;

import io.github.nsg4j.build.input.Rows;
import io.github.nsg4j.build.parallel.Groups;
import io.github.nsg4j.build.parallel.Workers;
import io.github.nsg4j.graph.Ints;
import io.github.nsg4j.kernels.Tiles;
import java.lang.foreign.Arena;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Carves points into small leaves of near ones, after PiPNN: each point joins the parts of its nearest few leaders, and
 * parts too large for a leaf are carved again. The leaves do not depend on the number of threads.
 *
 * @param fanOuts how many leaders a point joins at each of the first depths; deeper, it joins one
 */
record Partition(Rows points, int leafSize, int mostLeaders, List<Integer> fanOuts, long seed) {
    /** Leaders that fail to shrink a part this many times over are no use on it. */
    private static final int DEEPEST = 32;

    /** A part that holds more than this share of the points is carved by all threads together. */
    private static final int SHARED_PART = 16;

    /** Takes leaves on one thread. */
    interface Sink {
        /** With no fan-out, the position is where the leaf begins when all are laid end to end. */
        void accept(Ints members, long position, NearestColumns tiles);
    }

    void carve(Ints members, Workers workers, Supplier<Sink> sinks) {
        new Carver(sinks).carve(members, 0, 0, workers);
    }

    private final class Carver {
        private final Supplier<Sink> sinks;
        private final Sink sink;
        private final NearestColumns tiles = new NearestColumns(points);

        Carver(Supplier<Sink> sinks) {
            this.sinks = sinks;
            sink = sinks.get();
        }

        void carve(Ints members, long position, int depth, Workers workers) {
            int size = (int) members.size();
            if (size <= leafSize) {
                sink.accept(members, position, tiles);
            } else if (depth >= DEEPEST) {
                carve(members.slice(0, size / 2), position, depth, workers);
                carve(members.slice(size / 2, size), position + size / 2, depth, workers);
            } else {
                try (Arena arena = isShared(workers) ? Arena.ofShared() : Arena.ofConfined()) {
                    split(members, position, depth, arena, workers);
                }
            }
        }

        private void split(Ints members, long position, int depth, Arena arena, Workers workers) {
            int size = (int) members.size();
            int fanOut = depth < fanOuts.size() ? fanOuts.get(depth) : 1;
            Ints leaders = leaders(members, fanOut, depth, arena);
            Groups parts = assign(members, leaders, fanOut, arena, workers.silent());
            // Largest first, so that no thread is left with a large part at the end.
            int[] order = IntStream.range(0, (int) leaders.size())
                    .filter(part -> parts.size(part) > 0)
                    .boxed()
                    .sorted(Comparator.comparingInt(part -> -parts.size(part)))
                    .mapToInt(part -> part)
                    .toArray();
            boolean stuck = fanOut == 1 && parts.size(order[0]) == size;
            int deeper = stuck ? Math.max(depth + 1, DEEPEST - 1) : depth + 1;
            int shared = 0;
            for (; isShared(workers) && shared < order.length && isLarge(parts.size(order[shared])); shared++) {
                carve(parts.get(order[shared]), position + parts.start(order[shared]), deeper, workers.silent());
            }
            int first = shared;
            workers.forEach(order.length - first, 1, () -> {
                Carver carver = isShared(workers) ? new Carver(sinks) : this;
                return i -> carver.carve(
                        parts.get(order[first + i]), position + parts.start(order[first + i]), deeper, Workers.INLINE);
            });
        }

        private Ints leaders(Ints members, int fanOut, int depth, Arena arena) {
            long size = members.size();
            long wanted = Math.min((long) Math.sqrt((double) size), 3L * fanOut * size / leafSize) + fanOut;
            int count = (int) Math.min(wanted, Math.min(mostLeaders, NearestColumns.mostColumns(points.width())));
            SplittableRandom random = new SplittableRandom(seed + 31 * (31 * size + members.get(0)) + depth);
            Ints leaders = Ints.allocate(arena, count);
            for (int i = 0; i < count; i++) {
                leaders.set(i, members.get(random.nextLong(i * size / count, (i + 1) * size / count)));
            }
            return leaders;
        }

        private Groups assign(Ints members, Ints leaders, int fanOut, Arena arena, Workers workers) {
            int size = (int) members.size();
            Ints chosen = Ints.allocate(arena, (long) size * fanOut);
            workers.forEach(Math.ceilDiv(size, NearestColumns.BLOCK), 4, () -> {
                NearestColumns own = isShared(workers) ? new NearestColumns(points) : tiles;
                own.setColumns(leaders);
                return block -> choose(own, members, block * NearestColumns.BLOCK, fanOut, chosen);
            });
            Groups parts = new Groups((int) leaders.size(), chosen.size(), arena);
            for (long i = 0; i < chosen.size(); i++) {
                parts.count(chosen.get(i));
            }
            parts.seal();
            for (long i = 0; i < chosen.size(); i++) {
                parts.add(chosen.get(i), members.get(i / fanOut));
            }
            return parts;
        }

        private static void choose(NearestColumns tiles, Ints members, int from, int fanOut, Ints chosen) {
            int count = (int) Math.min(NearestColumns.BLOCK, members.size() - from);
            int[] keys = tiles.nearestTo(members, from, count, fanOut);
            for (int row = 0; row < count; row++) {
                for (int rank = 0; rank < fanOut; rank++) {
                    chosen.set(
                            (long) (from + row) * fanOut + rank, keys[rank * tiles.stride() + row] & Tiles.INDEX_MASK);
                }
            }
        }

        private static boolean isShared(Workers workers) {
            return workers.threads() > 1;
        }

        private boolean isLarge(int size) {
            return size > Math.max(points.count() / SHARED_PART, 16 * NearestColumns.mostColumns(points.width()));
        }
    }
}
