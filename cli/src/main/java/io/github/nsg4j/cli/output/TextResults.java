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
import java.util.List;

/** Answers as a table, CSV or JSON Lines. In each, a label is only ever text. */
abstract class TextResults implements ResultWriter {
    final Writer out;

    private TextResults(OutputStream out) {
        this.out = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8), 1 << 16);
    }

    @Override
    public void finish() throws IOException {
        out.flush();
    }

    static final class AsTable extends TextResults {
        private static final int ROWS_ALIGNED_AT_ONCE = 4096;

        private final Table table = new Table("lrll").row("query", "rank", "id", "distance");

        AsTable(OutputStream out) {
            super(out);
        }

        @Override
        public void write(Answer answer) throws IOException {
            int rank = 0;
            for (Neighbour neighbour : answer.neighbours()) {
                if (table.pendingRows() == ROWS_ALIGNED_AT_ONCE) {
                    out.append(table.take()).append('\n');
                }
                table.row(
                        answer.query().text(),
                        Integer.toString(++rank),
                        neighbour.name().text(),
                        Float.toString(neighbour.distance()));
            }
        }

        @Override
        public void finish() throws IOException {
            out.append(table.take()).append('\n');
            super.finish();
        }
    }

    static final class AsCsv extends TextResults {
        private final CsvWriter csv;

        AsCsv(OutputStream stream, char separator) {
            super(stream);
            csv = CsvWriter.builder()
                    .fieldSeparator(separator)
                    .lineDelimiter(LineDelimiter.LF)
                    .bufferSize(0)
                    .build(out);
            csv.writeRecord("query", "rank", "id", "distance");
        }

        @Override
        public void write(Answer answer) {
            int rank = 0;
            for (Neighbour neighbour : answer.neighbours()) {
                csv.writeRecord(
                        cell(answer.query()),
                        Integer.toString(++rank),
                        cell(neighbour.name()),
                        Float.toString(neighbour.distance()));
            }
        }

        /** A spreadsheet runs a cell that starts like a formula, even a quoted one, unless an apostrophe leads it. */
        private static String cell(RowName name) {
            String text = Text.printable(name.text());
            String start = text.stripLeading();
            boolean formula = name.label() != null && !start.isEmpty() && "=+-@".indexOf(start.charAt(0)) >= 0;
            return formula ? "'" + text : text;
        }
    }

    static final class AsJsonLines extends TextResults {
        private final boolean stats;

        AsJsonLines(OutputStream out, boolean stats) {
            super(out);
            this.stats = stats;
        }

        @Override
        public void write(Answer answer) throws IOException {
            List<Neighbour> found = answer.neighbours();
            JsonObject line = new JsonObject()
                    .with("query", answer.query().value())
                    .with("ids", found.stream().map(n -> n.name().value()).toList())
                    .with("distances", found.stream().map(Neighbour::distance).toList());
            if (stats) {
                line.with("hops", answer.hops()).with("distance_computations", answer.distanceComputations());
            }
            out.append(line.toJson()).append('\n');
        }
    }
}
