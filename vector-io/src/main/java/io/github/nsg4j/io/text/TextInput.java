package io.github.nsg4j.io.text;

import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.file.ByteStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** The characters of a UTF-8 file, gzipped or not, with a look at its head. It is read once, so a pipe will do. */
final class TextInput extends Reader {
    /** Stands for bytes that are not UTF-8. They matter only in a cell that is used, whose line is then known. */
    static final char UNDECODABLE = '\uFFFF';

    static final String NOT_UTF_8 = "the text is not UTF-8; save the file as UTF-8";

    private static final int HEAD_CHARS = 1 << 16;
    private static final int HEAD_LINES = 16;
    private static final int MAX_HEAD_CHARS = 4 << 20;

    private final String name;
    private final Reader rest;
    private final StringBuilder head = new StringBuilder();
    private int headLines;
    private int headRead;

    private TextInput(String name, InputStream bytes) throws IOException {
        this.name = name;
        rest = new InputStreamReader(
                bytes,
                StandardCharsets.UTF_8
                        .newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(UNDECODABLE)));
        char[] block = new char[HEAD_CHARS];
        int lines = 0;
        while (head.length() < HEAD_CHARS || (lines < HEAD_LINES && head.length() < MAX_HEAD_CHARS)) {
            int count = rest.read(block, 0, block.length);
            if (count < 0) {
                headLines = head.length();
                break;
            }
            for (int i = 0; i < count; i++) {
                if (block[i] == '\n' || block[i] == '\r') {
                    lines++;
                    headLines = head.length() + i;
                }
            }
            head.append(block, 0, count);
        }
        if (head.indexOf("\0") >= 0) {
            throw new BadInputException(
                    name, "the file is binary or UTF-16; save it as UTF-8 text, or give its --format");
        }
        headRead = !head.isEmpty() && head.charAt(0) == '\uFEFF' ? 1 : 0;
    }

    static TextInput open(Path file) throws IOException {
        InputStream bytes = ByteStream.open(file);
        try {
            return new TextInput(file.toString(), bytes);
        } catch (IOException e) {
            bytes.close();
            throw e;
        }
    }

    String name() {
        return name;
    }

    String place(long line) {
        return name + ", line " + line;
    }

    /** Returns the first lines without consuming them. */
    String head() {
        return head.substring(headRead, Math.max(headRead, headLines));
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        if (headRead == head.length()) {
            return rest.read(into, offset, length);
        }
        int count = Math.min(length, head.length() - headRead);
        head.getChars(headRead, headRead + count, into, offset);
        headRead += count;
        return count;
    }

    @Override
    public void close() throws IOException {
        rest.close();
    }
}
