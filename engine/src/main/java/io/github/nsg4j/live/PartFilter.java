package io.github.nsg4j.live;

import io.github.nsg4j.search.RowFilter;
import java.util.Objects;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Deletions and the user's filter as a test on rows. It is the only kind a search sees, so its calls are inlined. */
final class PartFilter implements RowFilter {
    private @Nullable Part part;
    private @Nullable LongPredicate predicate;
    private IdRows.@Nullable Passing passing;
    private boolean inPredicate;

    void aim(@Nullable Part part, @Nullable LongPredicate predicate, IdRows.@Nullable Passing passing) {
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
        Part searched = Objects.requireNonNull(part);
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
