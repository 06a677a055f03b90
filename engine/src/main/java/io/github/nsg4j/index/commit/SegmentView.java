package io.github.nsg4j.index.commit;

import io.github.nsg4j.index.segment.RowSet;
import io.github.nsg4j.index.segment.Segment;
import io.github.nsg4j.search.VectorIndex;
import io.github.nsg4j.store.Bytes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** One part of a commit: a segment, with the rows deleted from it and the calibration in force. Immutable. */
public final class SegmentView implements RowCounts {
    public final Segment segment;
    public final RowSet deleted;
    public final Manifest.Entry entry;

    /** The segment's vectors, calibrated. */
    public final VectorIndex vectors;

    private SegmentView(Segment segment, RowSet deleted, Manifest.Entry entry, VectorIndex vectors) {
        this.segment = segment;
        this.deleted = deleted;
        this.entry = entry;
        this.vectors = vectors;
    }

    public static SegmentView whole(Segment segment) {
        Manifest.Entry entry = new Manifest.Entry(segment.reference, Deletions.NONE, Bytes.NONE);
        return new SegmentView(segment, RowSet.empty(segment.rows()), entry, segment.vectors);
    }

    @Override
    public int deletedRows() {
        return deleted.size();
    }

    @Override
    public int liveRows() {
        return segment.rows() - deleted.size();
    }

    @Override
    public boolean isScanned() {
        return !segment.file.has(Segment.SETTINGS) && !vectors.hasGraph();
    }

    /** The row itself, or -1 if it is -1 or deleted. */
    public int ifLive(int row) {
        return row < 0 || deleted.contains(row) ? -1 : row;
    }

    /** This segment as another manifest describes it, reading only the deltas that are new. */
    SegmentView at(Manifest.Entry next, Path folder) throws IOException {
        RowSet rows = next.deletions.addTo(deleted, entry.deletions.deltas, folder);
        if (rows.size() != next.deletions.count) {
            // Rows came back: the folder was restored from a backup.
            rows = next.deletions.addTo(RowSet.empty(segment.rows()), List.of(), folder);
        }
        SegmentView calibrated = calibrated(next.calibration);
        boolean unchanged =
                calibrated == this && rows == deleted && next.deletions.deltas.equals(entry.deletions.deltas);
        return unchanged ? this : new SegmentView(segment, rows, next, calibrated.vectors);
    }

    /** Adds this part to a list with more rows deleted, unless that leaves none. The set extends this part's own. */
    public void addUnlessEmpty(RowSet rows, PendingFiles pending, List<SegmentView> parts) throws IOException {
        if (rows.size() == deleted.size()) {
            parts.add(this);
        } else if (rows.size() < segment.rows()) {
            Deletions stored = entry.deletions.plus(rows.since(deleted), pending);
            parts.add(
                    new SegmentView(segment, rows, new Manifest.Entry(entry.file, stored, entry.calibration), vectors));
        }
    }

    /** With another calibration; an empty one means the segment's own. */
    SegmentView calibrated(byte[] calibration) {
        if (Arrays.equals(calibration, entry.calibration)) {
            return this;
        }
        VectorIndex tuned = calibration.length == 0 ? segment.vectors : segment.vectors.withCalibration(calibration);
        return new SegmentView(segment, deleted, new Manifest.Entry(entry.file, entry.deletions, calibration), tuned);
    }
}
