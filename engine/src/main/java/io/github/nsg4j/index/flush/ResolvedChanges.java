package io.github.nsg4j.index.flush;

import io.github.nsg4j.index.commit.SegmentView;
import io.github.nsg4j.index.segment.RowSet;
import io.github.nsg4j.index.segment.Segment;
import io.github.nsg4j.store.Blobs;
import io.github.nsg4j.store.Buffers;
import io.github.nsg4j.store.Bytes;
import io.github.nsg4j.store.RowList;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.function.IntBinaryOperator;

/**
 * What staged changes come to. One rule decides: a row is gone if a later change, be it an addition or a deletion, has
 * its id. Every staged change is later than every committed row.
 */
public final class ResolvedChanges {
    final StagedChanges staging;
    final Blobs keys;
    final Blobs payloads;
    final Blobs attributes;

    /** The staged rows that remain, in ascending order of id. */
    public final RowList survivors;

    private final MemorySegment ids;
    private final MemorySegment deletions;

    /** Valid until the buffers are closed. */
    public ResolvedChanges(StagedChanges staging, Buffers buffers) throws IOException {
        this.staging = staging;
        ids = buffers.view(staging.ids);
        keys = staging.keys.view(buffers);
        payloads = staging.payloads.view(buffers);
        attributes = staging.attributes.view(buffers);
        deletions = buffers.view(staging.deletions);
        survivors = findSurvivors(buffers);
    }

    long id(int stagedRow) {
        return ids.getAtIndex(Bytes.LONG, stagedRow);
    }

    /** How many rows were staged before the one with this id that remains. */
    public int stagedRow(long id) {
        return survivors.findLast(row -> Long.compare(id(row), id));
    }

    /** A committed part's deleted rows, together with those that these changes replace or delete. */
    public RowSet deletedIn(SegmentView part) {
        Segment segment = part.segment;
        RowSet.Builder gone = part.deleted.extend();
        for (int row = 0; row < staging.rows(); row++) {
            gone.add(segment.ids.row(id(row)));
        }
        for (int i = 0; i < staging.deletionCount(); i++) {
            gone.add(segment.ids.row(deletedId(i)));
        }
        return gone.build();
    }

    private RowList findSurvivors(Buffers buffers) throws IOException {
        RowList all = RowList.ascending(staging.rows());
        IntBinaryOperator idOrder = (a, b) -> Long.compare(id(a), id(b));
        RowList byId = all;
        BitSet gone = new BitSet();
        if (!staging.ascending()) {
            byId = all.sort(idOrder, buffers);
            markReplaced(byId, idOrder, gone);
        }
        for (int i = 0; i < staging.deletionCount(); i++) {
            long id = deletedId(i);
            int last = byId.findLast(row -> Long.compare(id(row), id));
            if (last >= 0 && last < deletions.getAtIndex(Bytes.LONG, 2L * i + 1)) {
                gone.set(last);
            }
        }
        return gone.isEmpty() ? byId : byId.filter(row -> !gone.get(row), buffers);
    }

    private long deletedId(int deletion) {
        return deletions.getAtIndex(Bytes.LONG, 2L * deletion);
    }

    /** The sort was stable, so of equal rows the last is the latest. */
    private static void markReplaced(RowList sorted, IntBinaryOperator order, BitSet gone) {
        for (int i = 1; i < sorted.size(); i++) {
            if (order.applyAsInt(sorted.get(i - 1), sorted.get(i)) == 0) {
                gone.set(sorted.get(i - 1));
            }
        }
    }
}
