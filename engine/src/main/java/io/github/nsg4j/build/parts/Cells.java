package io.github.nsg4j.build.parts;

import io.github.nsg4j.build.input.Rows;
import io.github.nsg4j.build.knn.NearestColumns;
import io.github.nsg4j.build.knn.NodeOrder;
import io.github.nsg4j.build.parallel.Groups;
import io.github.nsg4j.build.parallel.Workers;
import io.github.nsg4j.build.parallel.Workspace;
import io.github.nsg4j.graph.Ints;
import io.github.nsg4j.graph.RowMap;
import io.github.nsg4j.graph.Space;
import io.github.nsg4j.kernels.Tiles;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * Divides rows among the centres that k-means finds in a sample, and knows each row's nearest few. It goes by their
 * directions from the mean: where lengths vary widely, nearly all rows would otherwise share one cell.
 */
public final class Cells {
    private static final int CHOICES = 6;
    private static final int SAMPLES_A_CELL = 256;
    private static final int ROUNDS = 6;
    private static final int COORDINATES = 512;

    /** Margins are compared by their floats' upper bits, to under one part in a hundred. */
    private static final int MARGIN_SHIFT = 16;

    private final Space space;
    private final Subset subset;
    private final MemorySegment pointMemory;
    private final Workers workers;
    private final int count;
    private final int choices;

    /** For each row, the keys of {@link Tiles} for its nearest centres. */
    private final Ints nearest;

    private final Ints numbers;
    private final int[] starts;

    /** The memory holds as many points as {@code capacity}, which is far more than there are cells. */
    public Cells(
            int rows,
            int wanted,
            Space space,
            Subset subset,
            MemorySegment pointMemory,
            int capacity,
            Workspace workspace,
            Workers workers) {
        this.space = space;
        this.subset = subset;
        this.pointMemory = pointMemory;
        this.workers = workers;
        count = Math.min(wanted, NearestColumns.mostColumns(COORDINATES));
        choices = Math.min(CHOICES, count);
        nearest = Ints.allocate(workspace, (long) rows * choices);
        numbers = NodeOrder.identity(capacity, workspace);
        starts = new int[count + 1];
        findCentres(rows, Math.min(Math.min(rows, capacity - count), SAMPLES_A_CELL * count));
        for (long first = 0; first < rows; first += capacity - count) {
            subset.clear();
            for (long row = first; row < Math.min(rows, first + capacity - count); row++) {
                subset.add((int) row);
            }
            assign(loadAfterCentres(), first);
            workspace.unload();
        }
    }

    /** The centres come first, then the subset's points at unit length. */
    private Rows loadAfterCentres() {
        subset.loadDirections(space, pointMemory.asSlice((long) Float.BYTES * space.width() * count));
        return new Rows(pointMemory, count + subset.size(), space.width()).leading(COORDINATES);
    }

    private void findCentres(int rows, int samples) {
        subset.clear();
        for (long sample = 0; sample < samples; sample++) {
            subset.add((int) (sample * rows / samples));
        }
        Rows points = loadAfterCentres();
        float[] point = new float[points.width()];
        for (int cell = 0; cell < count; cell++) {
            points.read(count + (int) ((long) cell * samples / count), point, 0);
            points.write(cell, point);
        }
        for (int round = 0; round < ROUNDS; round++) {
            assign(points, 0);
            float[][] means = new float[count][point.length];
            int[] sizes = new int[count];
            for (int sample = 0; sample < samples; sample++) {
                points.read(count + sample, point, 0);
                moveTowards(means[cell(sample, 0)], point, 1f / ++sizes[cell(sample, 0)]);
            }
            for (int cell = 0; cell < count; cell++) {
                if (sizes[cell] > 0) {
                    points.write(cell, means[cell]);
                }
            }
        }
    }

    private static void moveTowards(float[] mean, float[] point, float share) {
        for (int d = 0; d < mean.length; d++) {
            mean[d] += (point[d] - mean[d]) * share;
        }
    }

    private void assign(Rows points, long firstRow) {
        int size = points.count() - count;
        workers.forEach(Math.ceilDiv(size, NearestColumns.BLOCK), 4, () -> {
            NearestColumns tiles = new NearestColumns(points);
            tiles.setColumns(numbers.slice(0, count));
            return block -> {
                int from = block * NearestColumns.BLOCK;
                int length = Math.min(NearestColumns.BLOCK, size - from);
                int[] keys = tiles.nearestTo(numbers, count + from, length, choices);
                for (int i = 0; i < length * choices; i++) {
                    nearest.set((firstRow + from) * choices + i, keys[i % choices * tiles.stride() + i / choices]);
                }
            };
        });
    }

    private int cell(int row, int choice) {
        return nearest.get((long) row * choices + choice) & Tiles.INDEX_MASK;
    }

    /** Numbers the distinct vectors cell by cell, and within a cell so that near ones lie together. */
    public RowMap number(Ints firstRows, long seed, Workspace workspace, Workers reporting) {
        Ints nodeOfRow = Ints.allocate(workspace, firstRows.size());
        try (Workspace temporary = workspace.temporary()) {
            Groups rowsOfCells = new Groups(count, firstRows.size(), temporary);
            forEachFirst(firstRows, row -> rowsOfCells.count(cell(row, 0)));
            rowsOfCells.seal();
            forEachFirst(firstRows, row -> rowsOfCells.add(cell(row, 0), row));
            Arrays.setAll(starts, cell -> (int) rowsOfCells.start(cell));
            for (int first = 0, end; first < starts[count]; first = end) {
                reporting.progress().progress(reporting.step(), first, starts[count]);
                end = loadCells(rowsOfCells.values(), first);
                order(subset.loadPoints(row -> row, space, pointMemory), first, seed, nodeOfRow);
            }
            reporting.progress().progress(reporting.step(), starts[count], starts[count]);
        }
        return NodeOrder.rowMap(firstRows, nodeOfRow, starts[count], workspace);
    }

    private static void forEachFirst(Ints firstRows, IntConsumer action) {
        IntStream.range(0, (int) firstRows.size())
                .filter(row -> firstRows.get(row) == row)
                .forEach(action);
    }

    /** Fills the subset with as many whole cells as fit, or with part of one, and returns where they end. */
    private int loadCells(Ints rowsByCell, int first) {
        long most = first + numbers.size();
        int end = Arrays.stream(starts)
                .filter(start -> start > first && start <= most)
                .max()
                .orElse((int) most);
        subset.clear();
        for (int position = first; position < end; position++) {
            subset.add(rowsByCell.get(position));
        }
        return end;
    }

    private void order(Rows points, int first, long seed, Ints nodeOfRow) {
        for (int cell = 0; cell < count; cell++) {
            int from = Math.max(starts[cell], first);
            int to = Math.min(starts[cell + 1], first + points.count());
            if (from < to) {
                NodeOrder.carve(
                        points,
                        numbers.slice(from - first, to - first),
                        seed,
                        workers,
                        (local, place) -> nodeOfRow.set(subset.member(local), from + place));
            }
        }
    }

    public int count() {
        return count;
    }

    /** A cell's first node, which is where the previous cell's end. */
    public int start(int cell) {
        return starts[cell];
    }

    /** Fills the subset with a range of a cell's nodes, and with the others nearest to being in it, up to a size. */
    public void surround(int cell, int from, int to, int size, RowMap rowMap) {
        subset.clear();
        IntStream.range(from, to).forEach(subset::add);
        for (int step = 0; step < size && subset.size() < (size + to - from) / 2; step++) {
            if (from - 1 - step >= starts[cell]) {
                subset.add(from - 1 - step);
            }
            if ((long) to + step < starts[cell + 1]) {
                subset.add(to + step);
            }
        }
        int[] rowsAtMargin = new int[1 << (Integer.SIZE - 1 - MARGIN_SHIFT)];
        for (int row = 0; row < rowMap.rows(); row++) {
            int margin = margin(row, cell);
            if (margin >= 0 && rowMap.isFirst(row)) {
                rowsAtMargin[margin]++;
            }
        }
        int widest = 0;
        for (long taken = subset.size(); widest < rowsAtMargin.length - 1 && (taken += rowsAtMargin[widest]) < size; ) {
            widest++;
        }
        for (int row = 0; row < rowMap.rows() && subset.size() < size; row++) {
            int margin = margin(row, cell);
            if (margin >= 0 && margin <= widest) {
                subset.add(rowMap.node(row));
            }
        }
    }

    /** How much farther a cell's centre is from a row than the row's own, or -1 unless it is one of the next few. */
    private int margin(int row, int cell) {
        for (int choice = 1; choice < choices; choice++) {
            if (cell(row, choice) == cell) {
                return Float.floatToRawIntBits(Math.abs(squared(row, choice) - squared(row, 0))) >> MARGIN_SHIFT;
            }
        }
        return -1;
    }

    private float squared(int row, int choice) {
        return Float.intBitsToFloat(nearest.get((long) row * choices + choice) & ~Tiles.INDEX_MASK);
    }
}
