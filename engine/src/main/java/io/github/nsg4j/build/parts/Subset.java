package io.github.nsg4j.build.parts;

import io.github.nsg4j.build.input.Rows;
import io.github.nsg4j.build.parallel.Workers;
import io.github.nsg4j.graph.Ints;
import io.github.nsg4j.graph.Space;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

/** Some of a segment's rows or nodes, numbered from zero in the order they were added, and a way to load their vectors. */
public final class Subset {
    private static final int CHUNK = 4096;

    private final Rows rows;
    private final Workers readers;
    private final Ints localPlusOne;
    private final Ints members;
    private int size;

    public Subset(Rows rows, SegmentAllocator zeroed, Workers readers) {
        this.rows = rows;
        this.readers = readers;
        localPlusOne = Ints.allocate(zeroed, rows.count());
        members = Ints.allocate(zeroed, rows.count());
    }

    public void clear() {
        for (; size > 0; size--) {
            localPlusOne.set(members.get(size - 1L), 0);
        }
    }

    /** Adds a member unless it is there. */
    public void add(int member) {
        if (localPlusOne.get(member) == 0) {
            members.set(size++, member);
            localPlusOne.set(member, size);
        }
    }

    /** Gives a range of members the first numbers, in order. */
    public void moveToFront(int from, int to) {
        for (int member = from; member < to; member++) {
            swap(member - from, local(member));
        }
    }

    /** Renumbers the members in ascending order, except that multiples of the span take the numbers that are. */
    public void sortKeepingMultiples(int span) {
        int multiple = 0;
        int other = 0;
        for (int local = 0; local < size; local++) {
            multiple = next(multiple, span, true, local);
            other = next(other, span, false, local);
            boolean takesMultiple = multiple < rows.count() && (local % span == 0 || other == rows.count());
            swap(local, local(takesMultiple ? multiple : other));
        }
    }

    /** The next member of a kind whose number is not yet settled, or the number of rows. */
    private int next(int from, int span, boolean multiple, int settled) {
        int member = from;
        while (member < rows.count() && (local(member) < settled || (member % span == 0) != multiple)) {
            member++;
        }
        return member;
    }

    private void swap(int a, int b) {
        int moved = member(a);
        members.set(a, member(b));
        localPlusOne.set(member(b), a + 1);
        members.set(b, moved);
        localPlusOne.set(moved, b + 1);
    }

    public int size() {
        return size;
    }

    public int member(int local) {
        return members.get(local);
    }

    /** A member's number here, or -1. */
    public int local(int member) {
        return localPlusOne.get(member) - 1;
    }

    /**
     * Copies the members' rows, in one pass over the input in order.
     *
     * @param memberOfRow the member whose vector a row holds, or -1 to pass the row over
     */
    public Rows loadRows(IntUnaryOperator memberOfRow, MemorySegment memory) {
        return load(memberOfRow, new Rows(memory, size, rows.width()), Function::identity);
    }

    /** Likewise for their points. */
    public Rows loadPoints(IntUnaryOperator memberOfRow, Space space, MemorySegment memory) {
        return load(memberOfRow, new Rows(memory, size, space.width()), () -> toPoint(space));
    }

    /** Likewise for the points of member rows, at unit length. */
    void loadDirections(Space space, MemorySegment memory) {
        load(
                row -> row,
                new Rows(memory, size, space.width()),
                () -> toPoint(space).andThen(Subset::toUnit));
    }

    private static Function<float[], float[]> toPoint(Space space) {
        float[] spare = new float[space.width()];
        return row -> space.toPoint(row, spare);
    }

    private static float[] toUnit(float[] point) {
        Space.toUnit(point, point.length, point);
        return point;
    }

    private Rows load(IntUnaryOperator memberOfRow, Rows loaded, Supplier<Function<float[], float[]>> changes) {
        readers.forEach(rows.count(), CHUNK, () -> {
            Function<float[], float[]> change = changes.get();
            float[] values = new float[loaded.width()];
            return row -> {
                int member = memberOfRow.applyAsInt(row);
                if (member >= 0 && local(member) >= 0) {
                    rows.read(row, values, 0);
                    loaded.write(local(member), change.apply(values));
                }
            };
        });
        return loaded;
    }
}
