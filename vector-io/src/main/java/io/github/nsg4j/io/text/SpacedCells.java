package io.github.nsg4j.io.text;

import io.github.nsg4j.io.BadInputException;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** Lines split at runs of spaces and tabs, with no quoting: GloVe, word2vec and {@code numpy.savetxt}. */
final class SpacedCells implements CellSource {
    private final TextInput input;
    private final Lines lines;
    private final Cells cells = new Cells();

    /** Splits {@code text}, which is the input itself or its head. */
    SpacedCells(TextInput input, Reader text) {
        this.input = input;
        lines = new Lines(text, input.name());
    }

    @Override
    public @Nullable Cells next() throws IOException {
        try {
            for (String line = lines.next(); line != null; line = lines.next()) {
                cells.clear(lines.number());
                cells.append(line);
                split();
                if (cells.size() > 0) {
                    return cells;
                }
            }
            return null;
        } catch (Cells.TooLongException e) {
            throw new BadInputException(input.place(lines.number()), Cells.TOO_LONG, e);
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
