package io.github.nsg4j.langchain4j;

import dev.langchain4j.store.embedding.filter.Filter;
import dev.langchain4j.store.embedding.filter.logical.And;
import dev.langchain4j.store.embedding.filter.logical.Not;
import dev.langchain4j.store.embedding.filter.logical.Or;
import io.github.nsg4j.IdSet;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.SearchOptions;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

/**
 * All metadata by key and value, on the heap, so that a filter finds its rows without reading any. Each row with a text
 * segment has a slot, and slots ascend with row ids. Any number of threads may ask at once, but not during a change.
 */
final class MetadataIndex {
    private static final int CACHED_FILTERS = 64;

    /** A filter passing more than one row in this many is quicker to test as the search goes than to list. */
    private static final int DENSEST_LISTED = 8;

    private final Map<String, Map<ValueKind, Column>> columns = new HashMap<>();
    private final Map<Filter, UnaryOperator<SearchOptions>> cache = new ConcurrentHashMap<>();
    private final BitSet live = new BitSet();
    private long[] ids = {};
    private int slots;
    private int removed;

    MetadataIndex(NsgIndex index) {
        try (LongStream all = index.ids()) {
            all.forEachOrdered(id -> add(id, index.payload(id)));
        }
    }

    /** Whether the filter is made of LangChain4j's own classes alone. Any other, a subclass too, may do anything. */
    static boolean answers(Filter filter) {
        return filter.getClass().getPackageName().startsWith(Filter.class.getPackageName())
                && switch (filter) {
                    case And and -> answers(and.left()) && answers(and.right());
                    case Or or -> answers(or.left()) && answers(or.right());
                    case Not not -> answers(not.expression());
                    default -> Comparison.of(filter) != null;
                };
    }

    /** Whether a row with this id can be added. */
    boolean isPast(long id) {
        return slots == 0 || id > ids[slots - 1];
    }

    /** Takes a row whose id is larger than all before it. */
    void add(long id, byte[] payload) {
        Map<String, Object> entries = Payload.entries(payload);
        if (entries == null) {
            return;
        }
        cache.clear();
        if (slots == ids.length) {
            ids = Arrays.copyOf(ids, slots + slots / 2 + 1);
        }
        int slot = slots++;
        ids[slot] = id;
        live.set(slot);
        entries.forEach((key, value) -> columns.computeIfAbsent(key, _ -> new EnumMap<>(ValueKind.class))
                .computeIfAbsent(ValueKind.of(value), Column::new)
                .add(value, slot));
    }

    void remove(long id) {
        int slot = slot(id);
        if (slot >= 0 && live.get(slot)) {
            cache.clear();
            live.clear(slot);
            removed++;
        }
    }

    /** Whether most slots belong to removed rows, so that a new index would be worth its cost. */
    boolean isWorn() {
        return removed > slots / 2;
    }

    /** The ids of the rows that pass, ascending. */
    long[] ids(Filter filter) {
        return idsOf(passing(filter, live));
    }

    /** These options, narrowed to the rows that pass. */
    SearchOptions narrow(SearchOptions options, Filter filter) {
        UnaryOperator<SearchOptions> narrowing = cache.get(filter);
        if (narrowing == null) {
            narrowing = narrowingTo(passing(filter, live));
            if (cache.size() >= CACHED_FILTERS) {
                cache.clear();
            }
            cache.put(filter, narrowing);
        }
        return narrowing.apply(options);
    }

    private UnaryOperator<SearchOptions> narrowingTo(BitSet passing) {
        if (passing.cardinality() <= slots / DENSEST_LISTED) {
            IdSet listed = IdSet.of(idsOf(passing));
            return options -> options.withFilter(listed);
        }
        return options -> options.withFilter(id -> {
            int slot = slot(id);
            return slot >= 0 && passing.get(slot);
        });
    }

    /** The right side of an "and" or an "or" sees only the rows that the left leaves open, as it does row by row. */
    private BitSet passing(Filter filter, BitSet among) {
        return switch (filter) {
            case And and -> passing(and.right(), passing(and.left(), among));
            case Or or -> {
                BitSet either = passing(or.left(), among);
                either.or(passing(or.right(), without(among, either)));
                yield either;
            }
            case Not not -> without(among, passing(not.expression(), among));
            default -> compared(Objects.requireNonNull(Comparison.of(filter)), among);
        };
    }

    private BitSet compared(Comparison comparison, BitSet among) {
        boolean withoutKey = comparison.passesWithoutKey();
        long[] bits = new long[Math.ceilDiv(slots, Long.SIZE)];
        for (Column column : columns.getOrDefault(comparison.key(), Map.of()).values()) {
            column.mark(comparison, !withoutKey, among, bits);
        }
        BitSet otherwise = BitSet.valueOf(bits);
        otherwise.and(among);
        return withoutKey ? without(among, otherwise) : otherwise;
    }

    private static BitSet without(BitSet all, BitSet some) {
        BitSet rest = new BitSet(all.length());
        rest.or(all);
        rest.andNot(some);
        return rest;
    }

    private long[] idsOf(BitSet passing) {
        long[] found = new long[passing.cardinality()];
        int slot = -1;
        for (int i = 0; i < found.length; i++) {
            slot = passing.nextSetBit(slot + 1);
            found[i] = ids[slot];
        }
        return found;
    }

    /** Negative if the row has none. */
    private int slot(long id) {
        if (slots == 0) {
            return -1;
        }
        // Until rows are removed or replaced, ids have no gaps.
        long guess = id - ids[0];
        return guess >= 0 && guess < slots && ids[(int) guess] == id
                ? (int) guess
                : Arrays.binarySearch(ids, 0, slots, id);
    }
}
