package io.github.nsg4j.index.write;

import io.github.nsg4j.attribute.AttributeSchema;
import io.github.nsg4j.attribute.Condition;
import io.github.nsg4j.index.segment.RowSet;
import io.github.nsg4j.index.segment.Segment;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;

/**
 * A deletion by filter. It waits for the commit, when the rows added before it have columns to ask too.
 *
 * @param schema the attributes as they were when it was given
 * @param rowsBefore how many rows had been staged by then
 */
record FilterDeletion(Condition condition, AttributeSchema schema, int rowsBefore) {
    /** Adds the rows that it deletes from a segment, given when each was staged: -1 for a committed one. */
    void addTo(RowSet.Builder gone, Segment segment, IntUnaryOperator stagedAt) {
        BitSet.valueOf(segment.passing(condition, schema)).stream()
                .filter(row -> stagedAt.applyAsInt(row) < rowsBefore)
                .forEach(gone::add);
    }
}
