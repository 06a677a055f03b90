package io.github.nsg4j.cli.formats;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rows of delimited text, split by FastCSV. */
final class CsvCells extends AbstractBaseCsvCallbackHandler<Cells> implements CellSource {
    private final TextInput input;
    private final char separator;
    private final Cells cells = new Cells();
    private final Iterator<Cells> rows;
    private boolean insideBrackets;

    /** Splits {@code text}, which is the input itself or its head. */
    CsvCells(TextInput input, Reader text, char separator) {
        this.input = input;
        this.separator = separator;
        rows = CsvReader.builder()
                .fieldSeparator(separator)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                // This takes a slower parser, so only files that show the need get it.
                .trimWhitespacesAroundQuotes(input.head().contains(separator + " \""))
                .maxBufferSize(Cells.MAX_CHARS)
                .build(this, text)
                .iterator();
    }

    @Override
    public @Nullable Cells next() throws IOException {
        try {
            while (rows.hasNext()) {
                if (rows.next().width() > 0) {
                    return cells;
                }
            }
            return null;
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        } catch (CsvParseException e) {
            String problem = "a quoted cell is not closed properly; write a quote inside a quoted cell twice";
            if (e.getCause() instanceof Cells.TooLongException
                    || String.valueOf(e.getMessage()).contains("maximum buffer size")) {
                problem = Cells.TOO_LONG + ", or a quote is not closed";
            }
            throw new BadInputException(input.place(cells.line()), problem, e);
        }
    }

    @Override
    protected void handleBegin(long line) {
        cells.clear(line);
        insideBrackets = false;
    }

    @Override
    protected void handleField(int index, char[] text, int offset, int length, boolean quoted) {
        int start = offset;
        int end = offset + length;
        int cell = cells.size();
        int at = cells.length();
        if (insideBrackets) {
            // An unquoted [1, 2] was split at the separators inside it.
            at = cells.start(--cell);
            cells.append(separator);
        } else if (!quoted) {
            start = NumberParser.skipBlanks(text, start, end);
        }
        if (!quoted) {
            end = NumberParser.trimBlanks(text, start, end);
            boolean opens = end - start > 1
                    && text[start] == '['
                    && separator != '\t'
                    && CellKind.of(new String(text, start + 1, end - start - 1)) == CellKind.NUMBER;
            insideBrackets = (insideBrackets || opens) && (start == end || text[end - 1] != ']');
        }
        cells.append(text, start, end - start);
        cells.set(cell, at, cells.length());
    }

    @Override
    protected Cells buildRecord() {
        return cells;
    }
}
