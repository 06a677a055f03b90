package io.github.nsg4j.io;

import io.github.nsg4j.io.file.Format;
import io.github.nsg4j.io.matrix.Labels;
import io.github.nsg4j.io.matrix.NpyArray;
import io.github.nsg4j.io.text.LabelLines;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Streams a file of ids or labels: text with one on each line, or a NumPy list of integers or strings. */
public final class IdFile implements Closeable {
    private final Path file;
    private final Labels labels;

    private IdFile(Path file, Labels labels) {
        this.file = file;
        this.labels = labels;
    }

    /** Opens the file, which may be a pipe if it is text. */
    public static IdFile open(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new BadInputException(file.toString(), "this is a folder, not a file of ids");
        }
        boolean npy = Format.detect(file).equals(Optional.of(Format.NPY));
        return new IdFile(file, npy ? NpyArray.of(file).labels() : LabelLines.open(file));
    }

    /** Returns the next id as the file spells it, or null at the end. Blank lines are skipped. */
    public @Nullable String next() throws IOException {
        return labels.next();
    }

    /** Names the id just read, as {@code ids.txt, line 12}. */
    public String place() {
        return file + ", " + position();
    }

    /** The same without the file's name. */
    public String position() {
        return labels.position();
    }

    @Override
    public void close() throws IOException {
        labels.close();
    }
}
