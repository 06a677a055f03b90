package io.github.nsg4j.cli.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.github.nsg4j.cli.output.Answer.Neighbour;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers as a table, CSV or JSON Lines. In each, a label or an attribute is only ever text. */
abstract class TextResults implements ResultWriter {
    final Writer out;

    private TextResults(OutputStream out) {
        this.out = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8), 1 << 16);
    }

    @Override
    public void finish() throws IOException {
        out.flush();
    }

    /** A line for each neighbour. */
    abstract static class AsLines extends TextResults {
        final List<String> attributes;

        AsLines(OutputStream out, ResultColumns columns) {
            super(out);
            attributes = columns.names();
        }

        abstract String cell(@Nullable Object value);

        abstract void writeLine(String[] cells) throws IOException;

        final String[] header() {
            return Stream.concat(Stream.of("query", "rank", "id", "distance"), attributes.stream())
                    .map(this::cell)
                    .toArray(String[]::new);
        }

        @Override
        public final void write(Answer answer) throws IOException {
            int rank = 0;
            for (Neighbour neighbour : answer.neighbours()) {
                List<String> cells = new ArrayList<>(List.of(
                        cell(answer.query().value()),
                        cell(++rank),
                        cell(neighbour.name().value()),
                        cell(neighbour.distance())));
                attributes.forEach(name -> cells.add(cell(neighbour.attributes().get(name))));
                writeLine(cells.toArray(String[]::new));
            }
        }
    }

    static final class AsTable extends AsLines {
        private static final int ROWS_ALIGNED_AT_ONCE = 4096;

        private final Table table;

        AsTable(OutputStream out, ResultColumns columns) {
            super(out, columns);
            table = new Table("lrll" + "l".repeat(attributes.size())).row(header());
        }

        @Override
        String cell(@Nullable Object value) {
            return Text.value(value);
        }

        @Override
        void writeLine(String[] cells) throws IOException {
            if (table.pendingRows() == ROWS_ALIGNED_AT_ONCE) {
                out.append(table.take()).append('\n');
            }
            table.row(cells);
        }

        @Override
        public void finish() throws IOException {
            out.append(table.take()).append('\n');
            super.finish();
        }
    }

    static final class AsCsv extends AsLines {
        private final CsvWriter csv;

        AsCsv(OutputStream stream, ResultColumns columns, char separator) {
            super(stream, columns);
            csv = CsvWriter.builder()
                    .fieldSeparator(separator)
                    .lineDelimiter(LineDelimiter.LF)
                    .bufferSize(0)
                    .build(out);
            csv.writeRecord(header());
        }

        /** A spreadsheet runs a cell that starts like a formula, even a quoted one, unless an apostrophe leads it. */
        @Override
        String cell(@Nullable Object value) {
            String text = Text.printable(Text.value(value));
            String start = text.stripLeading();
            boolean formula = value instanceof String && !start.isEmpty() && "=+-@".indexOf(start.charAt(0)) >= 0;
            return formula ? "'" + text : text;
        }

        @Override
        void writeLine(String[] cells) {
            csv.writeRecord(cells);
        }
    }

    static final class AsJsonLines extends TextResults {
        private final ResultColumns columns;
        private final boolean stats;

        AsJsonLines(OutputStream out, ResultColumns columns, boolean stats) {
            super(out);
            this.columns = columns;
            this.stats = stats;
        }

        @Override
        public void write(Answer answer) throws IOException {
            List<Neighbour> found = answer.neighbours();
            JsonObject line = new JsonObject()
                    .with("query", answer.query().value())
                    .with("ids", found.stream().map(n -> n.name().value()).toList())
                    .with("distances", found.stream().map(Neighbour::distance).toList());
            String groupBy = columns.groupBy();
            if (groupBy != null) {
                line.with(
                        "groups",
                        found.stream()
                                .<@Nullable Object>map(n -> n.attributes().get(groupBy))
                                .toList());
            }
            if (!columns.shown().isEmpty()) {
                line.with("attributes", found.stream().map(this::shown).toList());
            }
            if (stats) {
                line.with("hops", answer.hops()).with("distance_computations", answer.distanceComputations());
            }
            out.append(line.toJson()).append('\n');
        }

        private Map<String, Object> shown(Neighbour neighbour) {
            Map<String, Object> shown = new LinkedHashMap<>();
            columns.shown().forEach(name -> shown.computeIfAbsent(name, neighbour.attributes()::get));
            return shown;
        }
    }
}
