package io.github.nsg4j.cli.formats;

import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** Lines split at runs of spaces and tabs, with no quoting: GloVe, word2vec and {@code numpy.savetxt}. */
final class SpacedCells implements CellSource {
    private final TextInput input;
    private final Reader text;
    private final Cells cells = new Cells();
    private final char[] block = new char[1 << 15];
    private int at;
    private int limit;
    private long line;
    private boolean afterReturn;

    /** Splits {@code text}, which is the input itself or its head. */
    SpacedCells(TextInput input, Reader text) {
        this.input = input;
        this.text = text;
    }

    @Override
    public @Nullable Cells next() throws IOException {
        try {
            while (readLine()) {
                split();
                if (cells.size() > 0) {
                    return cells;
                }
            }
            return null;
        } catch (Cells.TooLongException e) {
            throw new BadInputException(input.place(line), Cells.TOO_LONG, e);
        }
    }

    private boolean readLine() throws IOException {
        cells.clear(++line);
        while (true) {
            if (at >= limit) {
                at = 0;
                limit = text.read(block);
                if (limit < 0) {
                    return cells.length() > 0;
                }
            }
            if (afterReturn && block[at] == '\n') {
                at++;
            }
            int end = at;
            while (end < limit && block[end] != '\n' && block[end] != '\r') {
                end++;
            }
            cells.append(block, at, end - at);
            afterReturn = end < limit && block[end] == '\r';
            at = end + 1;
            if (end < limit) {
                return true;
            }
        }
    }

    private void split() {
        char[] chars = cells.chars();
        int length = cells.length();
        int start = 0;
        while (start < length) {
            int end = start;
            while (end < length && chars[end] != ' ' && chars[end] != '\t') {
                end++;
            }
            if (end > start) {
                cells.set(cells.size(), start, end);
            }
            start = end + 1;
        }
    }
}
