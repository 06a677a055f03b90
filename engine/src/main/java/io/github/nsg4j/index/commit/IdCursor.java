package io.github.nsg4j.index.commit;

import io.github.nsg4j.index.segment.Segment;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Walks the live rows of several segments in ascending order of id. */
public final class IdCursor {
    private final PriorityQueue<Position> waiting = new PriorityQueue<>(Comparator.comparingLong(at -> at.id));
    private @Nullable Position current;

    public IdCursor(List<SegmentView> parts) {
        this(parts, part -> row -> !part.deleted.contains(row));
    }

    /** Walks only the rows that pass a test of each segment's, which must fail the deleted ones. */
    public IdCursor(List<SegmentView> parts, Function<SegmentView, IntPredicate> tests) {
        for (SegmentView part : parts) {
            Position first = new Position(part, tests.apply(part));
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
        final IntPredicate test;
        int row = -1;
        long id;

        Position(SegmentView part, IntPredicate test) {
            this.test = test;
            this.part = part;
        }

        boolean advance() {
            while (++row < part.segment.rows()) {
                if (test.test(row)) {
                    id = part.segment.ids.id(row);
                    return true;
                }
            }
            return false;
        }
    }
}
