package io.github.nsg4j.io.text;

import io.github.nsg4j.io.columns.CellKind;
import io.github.nsg4j.io.matrix.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One row of a text file: its cells are ranges of one reused character array. A cell past the end is empty. */
final class Cells {
    static final int MAX_CHARS = 8 << 20;
    static final int MAX_CELLS = 2 * Shape.MAX_DIMENSION;

    static final String TOO_LONG = "the row is longer than " + MAX_CHARS + " characters or " + MAX_CELLS + " cells";

    /** Thrown, through the parsing libraries, by a row past the limits. */
    static final class TooLongException extends RuntimeException {
        TooLongException() {
            super(TOO_LONG);
        }
    }

    private char[] chars = new char[256];
    private int[] bounds = new int[16];
    private int length;
    private int size;
    private long line;
    private Map<String, @Nullable Object> fields = Map.of();

    void clear(long firstLine) {
        clear(firstLine, 0);
    }

    /** Forgets the cells, and all but the first characters. */
    void clear(long firstLine, int keptChars) {
        line = firstLine;
        length = keptChars;
        size = 0;
    }

    /** The fields to keep, for a format whose rows name their own. */
    Map<String, @Nullable Object> fields() {
        return fields;
    }

    void setFields(Map<String, @Nullable Object> values) {
        fields = values;
    }

    /** Adds characters, which belong to no cell until {@link #set} says so. */
    void append(char[] source, int offset, int count) {
        reserve(count);
        System.arraycopy(source, offset, chars, length, count);
        length += count;
    }

    void append(String text) {
        reserve(text.length());
        text.getChars(0, text.length(), chars, length);
        length += text.length();
    }

    void append(char c) {
        reserve(1);
        chars[length++] = c;
    }

    private void reserve(int count) {
        if (count > chars.length - length) {
            if (count > MAX_CHARS - length) {
                throw new TooLongException();
            }
            chars = Arrays.copyOf(chars, Math.min(MAX_CHARS, 2 * (length + count)));
        }
    }

    void set(int cell, int start, int end) {
        if (2 * cell >= bounds.length) {
            if (cell >= MAX_CELLS) {
                throw new TooLongException();
            }
            bounds = Arrays.copyOf(bounds, 2 * Math.min(MAX_CELLS, 2 * cell + 1));
        }
        if (cell > size) {
            Arrays.fill(bounds, 2 * size, 2 * cell, 0);
        }
        size = Math.max(size, cell + 1);
        bounds[2 * cell] = start;
        bounds[2 * cell + 1] = end;
    }

    /** Joins the first {@code count} cells, and what lies between them, into one. */
    void joinFirst(int count) {
        System.arraycopy(bounds, 2 * count - 1, bounds, 1, 2 * (size - count) + 1);
        size -= count - 1;
    }

    Cells copy() {
        Cells copy = new Cells();
        copy.chars = Arrays.copyOf(chars, length);
        copy.bounds = Arrays.copyOf(bounds, 2 * size);
        copy.length = length;
        copy.size = size;
        copy.line = line;
        copy.fields = fields;
        return copy;
    }

    char[] chars() {
        return chars;
    }

    int length() {
        return length;
    }

    long line() {
        return line;
    }

    int size() {
        return size;
    }

    /** Returns the size without the empty cells at the end. */
    int width() {
        int width = size;
        while (width > 0 && start(width - 1) == end(width - 1)) {
            width--;
        }
        return width;
    }

    int start(int cell) {
        return cell < size ? bounds[2 * cell] : 0;
    }

    int end(int cell) {
        return cell < size ? bounds[2 * cell + 1] : 0;
    }

    String text(int cell) {
        return new String(chars, start(cell), end(cell) - start(cell));
    }

    List<String> texts() {
        return IntStream.range(0, width()).mapToObj(this::text).toList();
    }

    /** Counts the cells that hold numbers. */
    int numeric() {
        return (int)
                texts().stream().filter(text -> CellKind.of(text).isNumeric()).count();
    }
}
