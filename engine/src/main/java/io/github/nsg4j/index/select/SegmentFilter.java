package io.github.nsg4j.index.select;

import io.github.nsg4j.attribute.AttributeSchema;
import io.github.nsg4j.index.commit.SegmentView;
import io.github.nsg4j.search.RowFilter;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Deletions and the user's filters as a test on rows. It is the only kind a search sees, so its calls are inlined. */
public final class SegmentFilter implements RowFilter {
    /** Asking a predicate about this many selected rows costs less than a walk, and leaves a list to scan. */
    private static final int MOST_ASKED_AHEAD = 2048;

    private @Nullable SegmentView part;
    private @Nullable LongPredicate predicate;
    private @Nullable PassingRows passing;

    /** The few rows that an earlier page held, when there is no selection to take them out of. */
    private int[] skipped = Seen.NO_ROWS;

    private long @Nullable [] nodes;
    private boolean inPredicate;

    /** Turns to a segment of a shard. */
    public void aim(SegmentView searched, int shard, AttributeSchema schema, Restriction restriction) {
        Selection selection = restriction.selection();
        int[] seen = restriction.seen().rowsIn(shard, searched.segment.ids);
        part = searched;
        predicate = restriction.predicate();
        if (selection == null) {
            skipped = seen.length == 0
                    ? seen
                    : Arrays.stream(seen)
                            .filter(row -> searched.ifLive(row) >= 0)
                            .toArray();
            return;
        }
        passing = selection.in(searched, schema).without(seen);
        if (predicate == null && searched.vectors.hasGraph()) {
            nodes = passing.nodesIfReused(searched.vectors.nsg().vectors().rowMap());
        } else if (predicate != null && passing.count() <= MOST_ASKED_AHEAD) {
            passing = passing.thatPass(this::accepts);
            predicate = null;
        }
    }

    /** Lets go of the segment and of the user's objects. */
    public void clear() {
        part = null;
        predicate = null;
        passing = null;
        skipped = Seen.NO_ROWS;
        nodes = null;
        inPredicate = false;
    }

    /** Whether the exception just caught came from the user's own code. */
    public boolean predicateFailed() {
        return inPredicate;
    }

    @Override
    public boolean accepts(int row) {
        SegmentView searched = Objects.requireNonNull(part);
        if (passing == null
                ? searched.deleted.contains(row) || (skipped.length > 0 && Arrays.binarySearch(skipped, row) >= 0)
                : !passing.contains(row)) {
            return false;
        }
        if (predicate == null) {
            return true;
        }
        long id = searched.segment.ids.id(row);
        inPredicate = true;
        boolean passes = predicate.test(id);
        inPredicate = false;
        return passes;
    }

    @Override
    public int @Nullable [] rows() {
        return passing == null || predicate != null ? null : passing.rows();
    }

    @Override
    public int count() {
        if (predicate != null) {
            return UNKNOWN;
        }
        return passing == null ? Objects.requireNonNull(part).liveRows() - skipped.length : passing.count();
    }

    @Override
    public long @Nullable [] nodes() {
        return nodes;
    }

    @Override
    public void markNodes() {
        if (passing != null && predicate == null) {
            nodes = passing.nodes(
                    Objects.requireNonNull(part).vectors.nsg().vectors().rowMap());
        }
    }
}
