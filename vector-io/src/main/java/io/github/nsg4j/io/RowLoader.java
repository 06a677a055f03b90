package io.github.nsg4j.io;

import io.github.nsg4j.AttributeType;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.ProgressListener;
import io.github.nsg4j.Row;
import java.io.IOException;
import java.util.Map;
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

    /** Is told of each row once it has been added. */
    public interface Listener {
        /** Takes the row's id and its attributes, of which the missing ones may be there as null. */
        void added(long id, Map<String, @Nullable Object> attributes);
    }

    private static final int ROWS_BETWEEN_REPORTS = 4096;

    private final VectorInput input;
    private final NsgWriter writer;

    private final ProgressListener progress;
    private final KeptTypes kept;
    private Listener listener = (_, _) -> {};
    private boolean metLabel;
    private boolean ascending = true;
    private long lastId;

    /** Reports its reading to {@code progress}, with a total of -1 when the files state none. */
    public RowLoader(VectorInput input, NsgWriter writer, ProgressListener progress) {
        this.input = input;
        this.writer = writer;

        this.progress = progress;
        kept = new KeptTypes(writer.attributeTypes());
    }

    /** Sets who is told of each row. */
    public void setListener(Listener listener) {
        this.listener = listener;
    }

    /** The columns that {@link #load} kept, and their types. */
    public Map<String, AttributeType> keptTypes() {
        return kept.types();
    }

    /** Adds every row, numbered from {@code firstId} when that is given, and returns how many there were. */
    public long load(Naming naming, @Nullable Long firstId) throws IOException {
        boolean counted = firstId != null || input.firstLabel() == null;
        if (counted && naming == Naming.LABELS) {
            throw new BadInputException(
                    input.firstFile().toString(),
                    "the index names its rows by labels, so new rows need them too: name them with --id-column");
        }
        if (!input.options().keep().isEmpty()) {
            surveyKeptColumns();
        }
        return counted ? addCounted(firstId == null ? writer.nextId() : firstId) : addNamed(naming);
    }

    /** An attribute's type is fixed by the first row added, and the last row of a file may need a wider one. */
    private void surveyKeptColumns() throws IOException {
        input.forEach((row, _, reader) -> {
            kept.see(reader.attributes());
            report("finding the columns' types", row);
            return true;
        });
        kept.requireAll(input.options(), input.firstFile());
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
        Map<String, @Nullable Object> attributes =
                input.options().keep().isEmpty() ? Map.of() : kept.typed(reader.attributes());
        try {
            if (row == 0) {
                kept.types().forEach(writer::declare);
            }
            Row named = label == null ? Row.of(id, vector) : Row.of(label, vector);
            listener.added(writer.add(attributes.isEmpty() ? named : named.withAll(attributes)), attributes);
        } catch (IllegalArgumentException refused) {
            throw new BadInputException(reader.place(), String.valueOf(refused.getMessage()));
        }
        report("reading", row);
    }

    private void report(String step, long row) {
        if (row % ROWS_BETWEEN_REPORTS == 0) {
            progress.progress(step, row, input.rows().orElse(-1));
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
