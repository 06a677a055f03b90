package io.github.nsg4j.bench.data;

import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** Checksums of compiled code, so that a change to a builder is never measured on the index it built before. */
public final class CodeVersion {
    private CodeVersion() {}

    /** The checksum of one top-level class. */
    public static String ofClass(Class<?> type) throws IOException {
        try (InputStream code = Objects.requireNonNull(type.getResourceAsStream(type.getSimpleName() + ".class"))) {
            CRC32 sum = new CRC32();
            sum.update(code.readAllBytes());
            return Long.toHexString(sum.getValue());
        }
    }

    /** The checksum of every class in the jar or folder that holds {@code member}. Dates do not count. */
    public static String ofLibrary(Class<?> member) throws IOException {
        Path place;
        try {
            place = Path.of(
                    member.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IOException("cannot find the code of " + member.getName(), e);
        }
        if (Files.isDirectory(place)) {
            return ofClassesUnder(place);
        }
        try (FileSystem jar = FileSystems.newFileSystem(place)) {
            return ofClassesUnder(jar.getPath("/"));
        }
    }

    private static String ofClassesUnder(Path folder) throws IOException {
        CRC32 sum = new CRC32();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file :
                    files.filter(f -> f.toString().endsWith(".class")).sorted().toList()) {
                sum.update(Files.readAllBytes(file));
            }
        }
        return Long.toHexString(sum.getValue());
    }
}
