package io.github.nsg4j.live;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Walks the live rows of several segments in ascending order of id. */
final class IdCursor {
    private final PriorityQueue<Position> waiting = new PriorityQueue<>(Comparator.comparingLong(at -> at.id));
    private @Nullable Position current;

    IdCursor(List<Part> parts) {
        for (Part part : parts) {
            Position first = new Position(part);
            if (first.advance()) {
                waiting.add(first);
            }
        }
    }

    /** Moves to the next row, if there is one. */
    boolean next() {
        if (current != null && current.advance()) {
            if (waiting.isEmpty() || current.id < waiting.element().id) {
                return true;
            }
            waiting.add(current);
        }
        current = waiting.poll();
        return current != null;
    }

    long id() {
        return Objects.requireNonNull(current).id;
    }

    int row() {
        return Objects.requireNonNull(current).row;
    }

    Segment segment() {
        return Objects.requireNonNull(current).part.segment;
    }

    private static final class Position {
        final Part part;
        int row = -1;
        long id;

        Position(Part part) {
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
