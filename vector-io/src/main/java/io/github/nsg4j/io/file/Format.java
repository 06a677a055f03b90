package io.github.nsg4j.io.file;

import io.github.nsg4j.io.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The file formats, and how a file's format is told from its name or its first bytes. */
public enum Format {
    FVECS("fvecs"),
    BVECS("bvecs"),
    IVECS("ivecs"),
    FBIN("fbin"),
    U8BIN("u8bin"),
    I8BIN("i8bin"),
    IBIN("ibin"),
    NPY("npy"),
    HDF5("hdf5 h5 hdf he5"),
    PARQUET("parquet parq pq"),
    CSV("csv"),
    TSV("tsv tab"),
    JSONL("jsonl ndjson json"),
    TEXT("text txt vec"),
    GLOVE("glove"),
    WORD2VEC("word2vec w2v");

    public static final String NPY_MAGIC = "\u0093NUMPY";

    private static final String GZIP = ".gz";

    /** The format's own name, then its other extensions. */
    private final String names;

    Format(String names) {
        this.names = names;
    }

    public static List<String> names() {
        return Arrays.stream(values()).map(Format::toString).toList();
    }

    public static boolean isGzipped(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(GZIP);
    }

    public static void requireFile(Path file) throws BadInputException {
        String name = file.toString();
        if (!Files.exists(file)) {
            throw new BadInputException(name, "no such file");
        }
        if (Files.isDirectory(file)) {
            throw new BadInputException(name, "this is a folder; name the files in it");
        }
        if (!Files.isReadable(file)) {
            throw new BadInputException(name, "permission denied");
        }
    }

    public static Format of(Path file, @Nullable String requested) throws IOException {
        requireFile(file);
        String name = file.toString();
        String stem = isGzipped(file) ? name.substring(0, name.length() - GZIP.length()) : name;
        Format format = named(requested != null ? requested : stem.substring(stem.lastIndexOf('.') + 1));
        if (format == null && requested == null) {
            format = byMagic(file);
        }
        if (format == null) {
            throw new BadInputException(
                    name,
                    (requested == null
                                    ? "its extension names no known format"
                                    : "there is no format '" + requested + "'")
                            + "; give --format, one of " + String.join(", ", names()));
        }
        if (isGzipped(file) && !format.isText()) {
            throw new BadInputException(name, "only text formats are read gzipped; run gunzip on it first");
        }
        return format;
    }

    private static @Nullable Format named(String name) {
        for (Format format : values()) {
            if (List.of(format.names.split(" ", -1)).contains(name.toLowerCase(Locale.ROOT))) {
                return format;
            }
        }
        return null;
    }

    private static @Nullable Format byMagic(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return null;
        }
        try (InputStream in = Files.newInputStream(file)) {
            String start = new String(in.readNBytes(8), StandardCharsets.ISO_8859_1);
            if (start.startsWith(NPY_MAGIC)) {
                return NPY;
            }
            if (start.startsWith("\u0089HDF")) {
                return HDF5;
            }
            return start.startsWith("PAR1") ? PARQUET : null;
        }
    }

    public boolean isText() {
        return compareTo(CSV) >= 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
