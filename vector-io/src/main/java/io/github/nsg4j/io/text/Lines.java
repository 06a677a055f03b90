package io.github.nsg4j.io.text;

import io.github.nsg4j.io.BadInputException;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** The lines of a text, under any line ending. Unlike {@code BufferedReader}, it refuses one past a limit. */
final class Lines {
    private final Reader text;
    private final String name;
    private final char[] block = new char[1 << 15];
    private final StringBuilder pending = new StringBuilder();
    private int at;
    private int limit;
    private long number;
    private long read;
    private boolean afterReturn;
    private long emptyAhead;
    private @Nullable String ahead;

    Lines(Reader text, String name) {
        this.text = text;
        this.name = name;
    }

    /** Returns the next line, or null at the end. */
    @Nullable
    String next() throws IOException {
        number++;
        if (emptyAhead > 0) {
            emptyAhead--;
            return "";
        }
        String line = ahead != null ? ahead : read();
        ahead = null;
        return line;
    }

    /** Returns the next line that is not empty, or null at the end, and leaves all of them to {@link #next}. */
    @Nullable
    String peek() throws IOException {
        while (ahead == null || ahead.isEmpty()) {
            ahead = read();
            if (ahead == null) {
                return null;
            }
            emptyAhead += ahead.isEmpty() ? 1 : 0;
        }
        return ahead;
    }

    /** The number, from 1, of the line that {@link #next} returned last. */
    long number() {
        return number;
    }

    private @Nullable String read() throws IOException {
        pending.setLength(0);
        while (true) {
            if (at >= limit) {
                at = 0;
                limit = text.read(block);
                if (limit < 0) {
                    return pending.isEmpty() ? null : pending.toString();
                }
            }
            if (afterReturn && block[at] == '\n') {
                at++;
            }
            int start = at;
            int end = start;
            while (end < limit && block[end] != '\n' && block[end] != '\r') {
                end++;
            }
            afterReturn = end < limit && block[end] == '\r';
            at = end + 1;
            if (end < limit && pending.isEmpty()) {
                read++;
                return new String(block, start, end - start);
            }
            if (pending.append(block, start, end - start).length() > Cells.MAX_CHARS) {
                throw new BadInputException(name + ", line " + (read + 1), Cells.TOO_LONG);
            }
            if (end < limit) {
                read++;
                return pending.toString();
            }
        }
    }
}
