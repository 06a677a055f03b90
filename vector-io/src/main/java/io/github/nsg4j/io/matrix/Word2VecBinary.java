package io.github.nsg4j.io.matrix;

import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.VectorReader;
import io.github.nsg4j.io.file.ByteStream;
import io.github.nsg4j.io.file.Format;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** word2vec's binary form: a line with the count and the dimension, then each word, a space and its float32 values. */
public final class Word2VecBinary implements VectorReader {
    private static final int MAX_WORD_BYTES = 1 << 16;
    private static final Pattern HEADER = Pattern.compile("(\\d{1,18}) (\\d{1,18})\r?");

    private final String name;
    private final InputStream in;
    private final boolean labelled;
    private final Shape shape;
    private final ByteBuffer word = ByteBuffer.allocate(MAX_WORD_BYTES);
    private final ByteBuffer values;
    private long row = -1;
    private @Nullable String label;

    private Word2VecBinary(Path file, InputStream in, boolean labelled) throws IOException {
        this.labelled = labelled;
        name = file.toString();
        this.in = in;
        Matcher header = HEADER.matcher(StandardCharsets.ISO_8859_1.decode(readUpTo('\n')));
        if (!header.matches()) {
            throw new BadInputException(name, "a word2vec file starts with its count and its dimension");
        }
        shape = Shape.checked(
                name, Long.parseLong(header.group(1)), Long.parseLong(header.group(2)), NumberType.FLOAT32);
        if (Files.isRegularFile(file) && !Format.isGzipped(file)) {
            shape.requireAtLeast(name, Files.size(file));
        }
        values = ByteBuffer.allocate(shape.rowBytes()).order(ByteOrder.LITTLE_ENDIAN);
    }

    public static VectorReader open(Path file, boolean labelled) throws IOException {
        InputStream in = new BufferedInputStream(ByteStream.open(file), 1 << 16);
        try {
            return new Word2VecBinary(file, in, labelled);
        } catch (IOException | RuntimeException e) {
            in.close();
            throw e;
        }
    }

    /** Some writers end each row with a line feed, which is no part of the next word. */
    private ByteBuffer readUpTo(char end) throws IOException {
        word.clear();
        for (int b = in.read(); b != end; b = in.read()) {
            if (b < 0 || !word.hasRemaining()) {
                throw new BadInputException(
                        place(),
                        b < 0 ? "the file is cut short" : "a word is longer than " + MAX_WORD_BYTES + " bytes");
            }
            if (b != '\n' || word.position() > 0) {
                word.put((byte) b);
            }
        }
        return word.flip();
    }

    @Override
    public int dimension() {
        return shape.columns();
    }

    @Override
    public OptionalLong rows() {
        return OptionalLong.of(shape.rows());
    }

    @Override
    public boolean next(float[] out) throws IOException {
        if (row + 1 == shape.rows()) {
            int last = in.read();
            if ((last == '\n' ? in.read() : last) >= 0) {
                throw new BadInputException(
                        name,
                        "more follows the " + shape + " that the header describes; if the file is text, give"
                                + " --format word2vec");
            }
            return false;
        }
        row++;
        try {
            ByteBuffer bytes = readUpTo(' ');
            label = labelled ? StandardCharsets.UTF_8.newDecoder().decode(bytes).toString() : null;
        } catch (CharacterCodingException e) {
            throw new BadInputException(place(), "the word is not UTF-8; --id-column none numbers the rows instead", e);
        }
        if (in.readNBytes(values.array(), 0, shape.rowBytes()) < shape.rowBytes()) {
            throw new BadInputException(place(), "the file is cut short");
        }
        shape.type().decode(values, out, shape.columns());
        return true;
    }

    @Override
    public @Nullable String label() {
        return label;
    }

    @Override
    public String place() {
        return row < 0 ? name : name + ", row " + row;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
