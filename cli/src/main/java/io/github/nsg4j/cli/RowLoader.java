package io.github.nsg4j.cli;

import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.ProgressListener;
import io.github.nsg4j.cli.formats.BadInputException;
import io.github.nsg4j.cli.formats.VectorReader;
import java.io.IOException;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Streams vector files into a writer, giving each row its id or label and refusing one that comes twice. */
final class RowLoader {
    /** What an index calls its rows. */
    enum Naming {
        IDS,
        LABELS,
        /** The index has no rows yet: ids if every cell is a whole number, otherwise labels. */
        UNDECIDED
    }

    private static final int ROWS_BETWEEN_REPORTS = 4096;

    private final VectorInput input;
    private final NsgWriter writer;
    private final Terminal terminal;
    private final ProgressListener progress;
    private boolean metLabel;
    private boolean ascending = true;
    private long lastId;

    RowLoader(VectorInput input, NsgWriter writer, Terminal terminal, ProgressListener progress) {
        this.input = input;
        this.writer = writer;
        this.terminal = terminal;
        this.progress = progress;
    }

    /** Adds every row, numbered from {@code firstId} when that is given, and returns how many there were. */
    long load(Naming naming, @Nullable Long firstId) throws IOException {
        boolean counted = firstId != null || input.firstLabel() == null;
        if (counted && naming == Naming.LABELS) {
            throw new BadInputException(
                    input.firstFile().toString(),
                    "the index names its rows by labels, so new rows need them too: name them with --id-column");
        }
        if (input.rows().isPresent()) {
            announce(input.rows().getAsLong(), writer.reserve(input.rows().getAsLong()));
        }
        long rows = counted ? addCounted(firstId == null ? writer.nextId() : firstId) : addNamed(naming);
        if (input.rows().isEmpty()) {
            announce(rows, writer.reserve(0));
        }
        return rows;
    }

    /** Whether the ids rose from each row to the next, as a ready-made graph needs. */
    boolean idsAscend() {
        return ascending;
    }

    private void announce(long rows, long diskBytes) {
        terminal.note("Indexing " + Text.count(rows, "row") + " of dimension " + input.dimension()
                + "; this needs about " + Text.bytes(diskBytes) + " of disk.");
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
        try (Fingerprints seen = new Fingerprints()) {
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
    private boolean addNamedRow(Naming naming, Fingerprints seen, long row, float[] vector, VectorReader reader)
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
        OptionalLong id = RowName.asId(cell);
        if (id.isPresent()) {
            ascending &= row == 0 || id.getAsLong() > lastId;
            lastId = id.getAsLong();
            add(lastId, null, vector, reader, row);
        } else if (naming == Naming.IDS) {
            throw new BadInputException(
                    reader.place(), RowName.notAnId(cell) + "; pass --id-column none to number the new rows");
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
            progress.progress("reading", row, input.rows().orElse(Progress.UNKNOWN_TOTAL));
        }
    }

    /** A matching hash proves nothing, so look for the earlier row itself; the message needs its place anyway. */
    private void refuseIfRepeated(String cell, long repeatRow, String repeatPlace) throws IOException {
        input.forEach((row, _, reader) -> {
            if (row < repeatRow && cell.equals(reader.label())) {
                throw new BadInputException(
                        repeatPlace,
                        "the id " + Text.quoted(cell) + " comes twice (first at " + reader.place()
                                + "); pass --id-column none to number the rows instead");
            }
            return row < repeatRow;
        });
    }
}
