package io.github.nsg4j.index.commit;

import io.github.nsg4j.index.segment.Segment;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Walks the live rows of several segments in ascending order of id. */
public final class IdCursor {
    private final PriorityQueue<Position> waiting = new PriorityQueue<>(Comparator.comparingLong(at -> at.id));
    private @Nullable Position current;

    public IdCursor(List<SegmentView> parts) {
        for (SegmentView part : parts) {
            Position first = new Position(part);
            if (first.advance()) {
                waiting.add(first);
            }
        }
    }

    /** Moves to the next row, if there is one. */
    public boolean next() {
        if (current != null && current.advance()) {
            if (waiting.isEmpty() || current.id < waiting.element().id) {
                return true;
            }
            waiting.add(current);
        }
        current = waiting.poll();
        return current != null;
    }

    public long id() {
        return Objects.requireNonNull(current).id;
    }

    public int row() {
        return Objects.requireNonNull(current).row;
    }

    public Segment segment() {
        return Objects.requireNonNull(current).part.segment;
    }

    private static final class Position {
        final SegmentView part;
        int row = -1;
        long id;

        Position(SegmentView part) {
            this.part = part;
        }

        boolean advance() {
            while (++row < part.segment.rows()) {
                if (!part.deleted.contains(row)) {
                    id = part.segment.ids.id(row);
                    return true;
                }
            }
            return false;
        }
    }
}
