package io.github.nsg4j.build.knn;

import static io.github.nsg4j.kernels.LittleEndian.FLOAT;

import io.github.nsg4j.build.input.Recipe;
import io.github.nsg4j.build.input.Rows;
import io.github.nsg4j.build.parallel.Workers;
import io.github.nsg4j.build.parallel.Workspace;
import io.github.nsg4j.graph.Edges;
import io.github.nsg4j.graph.Ints;
import io.github.nsg4j.kernels.Tiles;
import io.github.nsg4j.search.queue.Prefetcher;
import io.github.nsg4j.search.queue.Scored;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;

/** Step 1: an approximate kNN graph, from all pairs within overlapping leaves. */
public final class KnnGraph {
    private static final int LEAF = 1024;
    private static final int LEAST_FAN_OUT = 8;
    private static final int OFFERS_A_LEAF = 6;

    private final Rows points;
    private final Recipe recipe;
    private final Offers offers;
    private final int slotBits;

    private KnnGraph(Rows points, Recipe recipe, Edges draft, Workspace workspace) {
        this.points = points;
        this.recipe = recipe;
        slotBits = Integer.numberOfTrailingZeros(offerSlots(recipe));
        // The room for the draft's codes is still empty, and fresh memory is slow to get.
        offers = borrowsBlocks(recipe, draft.slots(), draft.codeWords())
                ? new Offers(draft.memory().asSlice(draft.groupOffset(0)), draft.blockBytes(), 1 << slotBits)
                : new Offers(points.count(), 1 << slotBits, workspace);
    }

    /** The slots of each node's table: a power of two, with room to make collisions rare. */
    public static int offerSlots(Recipe recipe) {
        return 2 * Integer.highestOneBit(2 * Math.max(recipe.degree(), 2 * recipe.knn()) - 1);
    }

    public static boolean borrowsBlocks(Recipe recipe, int slots, int codeWords) {
        return Long.BYTES * offerSlots(recipe) <= Edges.blockBytes(slots, codeWords) - Integer.BYTES * slots;
    }

    /** Writes each node's nearest neighbours into a zeroed draft, as many as it has slots. */
    public static void build(Rows points, Recipe recipe, Edges draft, Workspace workspace, Workers workers) {
        try (Workspace temporary = workspace.temporary()) {
            KnnGraph graph = new KnnGraph(points, recipe, draft, temporary);
            int most = NearestColumns.mostColumns(points.width());
            Partition partition = new Partition(points, Math.min(LEAF, most), most, fanOuts(points), recipe.seed());
            partition.carve(NodeOrder.identity(points.count(), temporary), workers, () -> graph.new Leaves());
            graph.keepNearest(draft, workers.silent());
        }
    }

    /** More points are carved more finely, so each joins more parts. Hubs only bring a search near, and need few. */
    private static List<Integer> fanOuts(Rows points) {
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros(points.count());
        return points.span() == 1 ? List.of(Math.max(LEAST_FAN_OUT, bits / 2), 2) : List.of(3);
    }

    private void keepNearest(Edges draft, Workers workers) {
        workers.forEach(points.count(), 256, () -> {
            long[] offered = new long[1 << slotBits];
            int[] neighbours = new int[draft.slots()];

            return node -> {
                int count = offers.read(node, offered);
                int degree = Math.min(count, recipe.knn() > 0 ? recipe.knn() : draft.slots());
                if (count > degree) {
                    Arrays.sort(offered, 0, count);
                }
                for (int slot = 0; slot < degree; slot++) {
                    neighbours[slot] = Scored.index(offered[slot]);
                }
                draft.write(node, neighbours, degree);
            };
        });
    }

    /** Offers each member of a leaf its nearest few there, and offers it to them. */
    private final class Leaves implements Partition.Sink {
        private final Prefetcher prefetcher = new Prefetcher();
        private final long[] nodes = new long[LEAF];
        private final Ints thinned = Ints.allocate(Arena.ofAuto(), LEAF);
        private final float[] leading = new float[LEAF * slotBits];
        private final int perLeaf = recipe.knn() > 0 ? recipe.knn() : Math.max(OFFERS_A_LEAF, recipe.degree() / 8);

        @Override
        public void accept(Ints members, long position, NearestColumns tiles) {
            int size = (int) members.size();
            int k = Math.min(perLeaf + 1, size);
            int[] keys = tiles.nearestWithin(members, k);
            for (int member = 0; member < size; member++) {
                MemorySegment.copy(
                        points.memory(), FLOAT, points.at(members.get(member)), leading, member * slotBits, slotBits);
                nodes[member] = members.get(member);
            }
            offers.fetch(nodes, size, prefetcher);
            for (int member = 0; member < size; member++) {
                for (int rank = 0; rank < k; rank++) {
                    int key = keys[rank * tiles.stride() + member];
                    int other = key & Tiles.INDEX_MASK;
                    if (other != member) {
                        offerBothWays(member, other, Float.intBitsToFloat(key & ~Tiles.INDEX_MASK));
                    }
                }
            }
            if (recipe.knn() == 0) {
                int count = thin(size, keys, k, tiles.stride());
                if (count > 1 && count < size) {
                    accept(thinned.slice(0, count), position, tiles);
                }
            }
        }

        /**
         * Keeps the members that come first, in a fixed shuffle, among their nearest. Joining those in turn links
         * tight groups, whose members would otherwise only ever find each other.
         */
        private int thin(int size, int[] keys, int k, int stride) {
            int count = 0;
            for (int member = 0; member < size; member++) {
                int first = Integer.MAX_VALUE;
                for (int rank = 0; rank < k; rank++) {
                    first = Math.min(first, shuffle((int) nodes[keys[rank * stride + member] & Tiles.INDEX_MASK]));
                }
                thinned.set(count, (int) nodes[member]);
                count += shuffle((int) nodes[member]) == first ? 1 : 0;
            }
            return count;
        }

        private static int shuffle(int node) {
            return node * 0x9E3779B1;
        }

        private void offerBothWays(int a, int b, float squared) {
            int from = (int) nodes[a];
            int to = (int) nodes[b];
            if (recipe.knn() > 0) {
                offers.offer(from, scatter(to), Scored.of(squared, to));
                offers.offer(to, scatter(from), Scored.of(squared, from));
            } else {
                // An edge competes only with those that point roughly its way, which keeps the graph spread.
                int direction = direction(a, b);
                offers.offer(from, direction, Scored.of(squared, to));
                offers.offer(to, direction ^ ((1 << slotBits) - 1), Scored.of(squared, from));
            }
        }

        private int scatter(int node) {
            return shuffle(node) >>> -slotBits;
        }

        private int direction(int from, int to) {
            int direction = 0;
            for (int d = 0; d < slotBits; d++) {
                direction |=
                        Float.floatToRawIntBits(leading[to * slotBits + d] - leading[from * slotBits + d]) >>> 31 << d;
            }
            return direction;
        }
    }
}
