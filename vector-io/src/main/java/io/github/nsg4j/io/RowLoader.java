package io.github.nsg4j.io;

import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.ProgressListener;
import java.io.IOException;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Streams vector files into a writer, giving each row its id or label and refusing one that comes twice. */
public final class RowLoader {
    /** What an index calls its rows. */
    public enum Naming {
        /** Whole numbers. */
        IDS,
        /** Text keys. */
        LABELS,
        /** Ids if every cell is a whole number, otherwise labels. Only for an empty writer, since it may roll back. */
        UNDECIDED
    }

    private static final int ROWS_BETWEEN_REPORTS = 4096;

    private final VectorInput input;
    private final NsgWriter writer;

    private final ProgressListener progress;
    private boolean metLabel;
    private boolean ascending = true;
    private long lastId;

    /** Reports its reading to {@code progress}, with a total of -1 when the files state none. */
    public RowLoader(VectorInput input, NsgWriter writer, ProgressListener progress) {
        this.input = input;
        this.writer = writer;

        this.progress = progress;
    }

    /** Adds every row, numbered from {@code firstId} when that is given, and returns how many there were. */
    public long load(Naming naming, @Nullable Long firstId) throws IOException {
        boolean counted = firstId != null || input.firstLabel() == null;
        if (counted && naming == Naming.LABELS) {
            throw new BadInputException(
                    input.firstFile().toString(),
                    "the index names its rows by labels, so new rows need them too: name them with --id-column");
        }
        return counted ? addCounted(firstId == null ? writer.nextId() : firstId) : addNamed(naming);
    }

    /** Whether the ids rose from each row to the next, as a ready-made graph needs. */
    public boolean idsAscend() {
        return ascending;
    }

    private long addCounted(long firstId) throws IOException {
        return input.forEach((row, vector, reader) -> {
            if (firstId + row < firstId) {
                throw new BadInputException(reader.place(), "its id would pass the largest, " + Long.MAX_VALUE);
            }
            add(firstId + row, null, vector, reader, row);
            return true;
        });
    }

    private long addNamed(Naming naming) throws IOException {
        long rows;
        try (LabelHashes seen = new LabelHashes()) {
            rows = input.forEach((row, vector, reader) -> addNamedRow(naming, seen, row, vector, reader));
        }
        if (naming != Naming.UNDECIDED || !metLabel) {
            return rows;
        }
        // Among words, "2004" is a word too: start again and keep every cell as text.
        writer.rollback();
        ascending = true;
        return addNamed(Naming.LABELS);
    }

    /** Adds nothing, and gives false, for the first label among what were taken for ids. */
    private boolean addNamedRow(Naming naming, LabelHashes seen, long row, float[] vector, VectorReader reader)
            throws IOException {
        String cell = reader.label();
        if (cell == null || cell.isEmpty()) {
            throw new BadInputException(reader.place(), "the row has no id");
        }
        if (!seen.add(cell)) {
            refuseIfRepeated(cell, row, reader.place());
        }
        if (naming == Naming.LABELS) {
            add(0, cell, vector, reader, row);
            return true;
        }
        OptionalLong id = Ids.parse(cell);
        if (id.isPresent()) {
            ascending &= row == 0 || id.getAsLong() > lastId;
            lastId = id.getAsLong();
            add(lastId, null, vector, reader, row);
        } else if (naming == Naming.IDS) {
            throw new BadInputException(
                    reader.place(), Ids.notAnId(cell) + "; pass --id-column none to number the new rows");
        }
        metLabel = id.isEmpty();
        return id.isPresent();
    }

    private void add(long id, @Nullable String label, float[] vector, VectorReader reader, long row)
            throws IOException {
        try {
            if (label == null) {
                writer.add(id, vector);
            } else {
                writer.add(label, vector);
            }
        } catch (IllegalArgumentException refused) {
            throw new BadInputException(reader.place(), String.valueOf(refused.getMessage()));
        }
        if (row % ROWS_BETWEEN_REPORTS == 0) {
            progress.progress("reading", row, input.rows().orElse(-1));
        }
    }

    /** A matching hash proves nothing, so look for the earlier row itself; the message needs its place anyway. */
    private void refuseIfRepeated(String cell, long repeatRow, String repeatPlace) throws IOException {
        input.forEach((row, _, reader) -> {
            if (row < repeatRow && cell.equals(reader.label())) {
                throw new BadInputException(
                        repeatPlace,
                        "the id " + BadInputException.quoted(cell) + " comes twice (first at " + reader.place()
                                + "); pass --id-column none to number the rows instead");
            }
            return row < repeatRow;
        });
    }
}
