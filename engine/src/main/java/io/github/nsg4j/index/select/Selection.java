package io.github.nsg4j.index.select;

import io.github.nsg4j.attribute.AttributeSchema;
import io.github.nsg4j.attribute.Condition;
import io.github.nsg4j.attribute.FilterEvaluator;
import io.github.nsg4j.index.commit.SegmentView;
import io.github.nsg4j.index.segment.IdTable;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A choice of rows that can be worked out before a search, and is remembered for each segment. Safe for any threads. */
public final class Selection {
    private final List<Condition> conditions;
    private final Selector selector;

    /** Newest first. A race may lose an entry, which is then worked out again. */
    private volatile Remembered[] cache = {};

    /** The attributes that the conditions were last found to fit. */
    private volatile List<AttributeSchema> checked = List.of();

    @FunctionalInterface
    private interface Selector {
        PassingRows select(SegmentView part, AttributeSchema schema);
    }

    private Selection(List<Condition> conditions, Selector selector) {
        this.conditions = conditions;
        this.selector = selector;
    }

    /** The rows with these ids. Keeps the array, which is sorted and has no repeats. */
    public static Selection ofIds(long[] ids) {
        return new Selection(List.of(), (part, _) -> PassingRows.listed(rowsWithIds(ids, part), part.segment.rows()));
    }

    /** The rows that pass a filter on their attributes. */
    public static Selection where(Condition condition) {
        return new Selection(List.of(condition), (part, schema) -> {
            long[] bits = part.segment.passing(condition, schema);
            part.deleted.removeFrom(bits);
            return PassingRows.marked(bits, part.segment.rows());
        });
    }

    Selection and(Selection other) {
        List<Condition> both = new ArrayList<>(conditions);
        both.addAll(other.conditions);
        return new Selection(both, (part, schema) -> in(part, schema).and(other.in(part, schema)));
    }

    /** Refuses conditions that do not fit the attributes of these shards. */
    public void check(List<AttributeSchema> shards) {
        if (!conditions.isEmpty() && !checked.equals(shards)) {
            conditions.forEach(condition -> FilterEvaluator.check(condition, shards));
            checked = shards;
        }
    }

    /** The chosen rows of one segment that are not deleted. */
    public PassingRows in(SegmentView part, AttributeSchema schema) {
        Remembered[] known = cache;
        for (Remembered entry : known) {
            if (entry.refersTo(part)) {
                return entry.rows;
            }
        }
        List<Remembered> next = new ArrayList<>(List.of(new Remembered(part, selector.select(part, schema))));
        // One older state of the same segment stays, for a snapshot that is searched beside the live index.
        int sameSegment = 0;
        for (Remembered entry : known) {
            SegmentView old = entry.get();
            if (old != null && old.segment.isAlive() && (old.segment != part.segment || sameSegment++ == 0)) {
                next.add(entry);
            }
        }
        cache = next.toArray(new Remembered[0]);
        return next.getFirst().rows;
    }

    private static int[] rowsWithIds(long[] ids, SegmentView part) {
        IdTable table = part.segment.ids;
        int[] rows = new int[Math.min(ids.length, table.rows())];
        int count = 0;
        if (ids.length > table.rows()) {
            for (int row = 0; row < table.rows(); row++) {
                if (!part.deleted.contains(row) && Arrays.binarySearch(ids, table.id(row)) >= 0) {
                    rows[count++] = row;
                }
            }
        } else {
            for (long id : ids) {
                int row = part.ifLive(table.row(id));
                if (row >= 0) {
                    rows[count++] = row;
                }
            }
        }
        return count == rows.length ? rows : Arrays.copyOf(rows, count);
    }

    private static final class Remembered extends WeakReference<SegmentView> {
        final PassingRows rows;

        Remembered(SegmentView part, PassingRows rows) {
            super(part);
            this.rows = rows;
        }
    }
}
