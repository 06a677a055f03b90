package io.github.nsg4j.index.read;

import io.github.nsg4j.index.commit.SegmentView;
import io.github.nsg4j.search.RowFilter;
import java.util.Objects;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Deletions and the user's filter as a test on rows. It is the only kind a search sees, so its calls are inlined. */
final class SegmentFilter implements RowFilter {
    private @Nullable SegmentView part;
    private @Nullable LongPredicate predicate;
    private IdSetRows.@Nullable Passing passing;
    private boolean inPredicate;

    void aim(@Nullable SegmentView part, @Nullable LongPredicate predicate, IdSetRows.@Nullable Passing passing) {
        this.part = part;
        this.predicate = predicate;
        this.passing = passing;
        inPredicate = false;
    }

    /** Whether the exception just caught came from the user's own code. */
    boolean predicateFailed() {
        return inPredicate;
    }

    @Override
    public boolean accepts(int row) {
        if (passing != null) {
            return passing.contains(row);
        }
        SegmentView searched = Objects.requireNonNull(part);
        if (searched.deleted.contains(row)) {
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
        return passing == null ? null : passing.rows;
    }
}
