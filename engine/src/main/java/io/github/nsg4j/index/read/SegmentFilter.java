package io.github.nsg4j.index.read;

import io.github.nsg4j.attribute.AttributeSchema;
import io.github.nsg4j.index.commit.SegmentView;
import io.github.nsg4j.search.RowFilter;
import java.util.Objects;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Deletions and the user's filters as a test on rows. It is the only kind a search sees, so its calls are inlined. */
final class SegmentFilter implements RowFilter {
    /** Asking a predicate about this many selected rows costs less than a walk, and leaves a list to scan. */
    private static final int MOST_ASKED_AHEAD = 2048;

    private @Nullable SegmentView part;
    private @Nullable LongPredicate predicate;
    private @Nullable PassingRows passing;
    private long @Nullable [] nodes;
    private boolean inPredicate;

    /** Turns to a segment. Returns false if none of its rows can pass. */
    boolean aim(SegmentView searched, AttributeSchema schema, Restriction restriction) {
        Selection selection = restriction.selection();
        part = searched;
        predicate = restriction.predicate();
        passing = selection == null ? null : selection.in(searched, schema);
        if (passing != null && predicate == null && searched.vectors.hasGraph()) {
            nodes = passing.nodesIfReused(searched.vectors.nsg().vectors().rowMap());
        } else if (passing != null && predicate != null && passing.count() <= MOST_ASKED_AHEAD) {
            passing = passing.thatPass(this::accepts);
            predicate = null;
        }
        return passing == null || passing.count() > 0;
    }

    /** Lets go of the segment and of the user's objects. */
    void clear() {
        part = null;
        predicate = null;
        passing = null;
        nodes = null;
        inPredicate = false;
    }

    /** Whether the exception just caught came from the user's own code. */
    boolean predicateFailed() {
        return inPredicate;
    }

    @Override
    public boolean accepts(int row) {
        SegmentView searched = Objects.requireNonNull(part);
        if (passing == null ? searched.deleted.contains(row) : !passing.contains(row)) {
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
        return passing == null ? Objects.requireNonNull(part).liveRows() : passing.count();
    }

    @Override
    public long @Nullable [] nodes() {
        return nodes;
    }
}
