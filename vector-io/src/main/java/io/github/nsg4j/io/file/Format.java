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
import java.util.Map;
import java.util.Optional;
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
    NPZ("npz"),
    SAFETENSORS("safetensors"),
    HDF5("hdf5 h5 hdf he5"),
    PARQUET("parquet parq pq"),
    ARROW("arrow arrows feather ipc"),
    WORD2VEC_BINARY("word2vec-binary"),
    CSV("csv"),
    TSV("tsv tab"),
    JSONL("jsonl ndjson json"),
    TEXT("text txt vec"),
    GLOVE("glove"),
    WORD2VEC("word2vec w2v");

    public static final String NPY_MAGIC = "\u0093NUMPY";
    public static final String ARROW_MAGIC = "ARROW1";
    private static final String GZIP = ".gz";
    private static final int START_BYTES = 32;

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
        Format format = (requested == null ? detect(file) : named(requested))
                .orElseThrow(() -> new BadInputException(
                        file.toString(),
                        (requested == null
                                        ? "its extension names no known format"
                                        : "there is no format '" + requested + "'")
                                + "; give --format, one of " + String.join(", ", names())));
        if (isGzipped(file) && !format.isText() && format != WORD2VEC_BINARY) {
            throw new BadInputException(
                    file.toString(), "only text and word2vec files are read gzipped; run gunzip on it first");
        }
        return format;
    }

    /** Tells the format from the file's name, or else from its first bytes. */
    public static Optional<Format> detect(Path file) throws IOException {
        requireFile(file);
        Optional<Format> named = byName(file);
        return named.isPresent() || !Files.isRegularFile(file) ? named : Optional.ofNullable(byMagic(file));
    }

    static Optional<Format> byName(Path file) {
        String name = file.toString();
        String stem = isGzipped(file) ? name.substring(0, name.length() - GZIP.length()) : name;
        // big-ann-benchmarks names a part of a set base.u8bin.crop_nb_1000.
        int end = stem.lastIndexOf(".crop_nb_") < 0 ? stem.length() : stem.lastIndexOf(".crop_nb_");
        return named(stem.substring(stem.lastIndexOf('.', end - 1) + 1, end));
    }

    private static Optional<Format> named(String name) {
        for (Format format : values()) {
            if (List.of(format.names.split(" ", -1)).contains(name.toLowerCase(Locale.ROOT))) {
                return Optional.of(format);
            }
        }
        return Optional.empty();
    }

    private static @Nullable Format byMagic(Path file) throws IOException {
        try (InputStream in = ByteStream.open(file)) {
            String start = new String(in.readNBytes(START_BYTES), StandardCharsets.ISO_8859_1);
            Map<String, Format> magic = Map.of(NPY_MAGIC, NPY, "\u0089HDF", HDF5, "PAR1", PARQUET, ARROW_MAGIC, ARROW);
            for (Map.Entry<String, Format> entry : magic.entrySet()) {
                if (start.startsWith(entry.getKey())) {
                    return entry.getValue();
                }
            }
            // Many formats end in .bin, and word2vec's text starts the same way, so this takes both signs.
            boolean bin = file.toString().matches("(?is).*\\.bin(\\.gz)?");
            return bin && start.matches("(?s)\\d+ \\d+\r?\n.*") ? WORD2VEC_BINARY : null;
        }
    }

    public boolean isText() {
        return compareTo(CSV) >= 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
