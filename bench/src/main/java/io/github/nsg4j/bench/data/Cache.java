package io.github.nsg4j.bench.data;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.IOSupplier;
import org.apache.lucene.util.IOUtils;

/**
 * Keeps indexes and exact answers between runs. An entry is a folder, and a stamp beside it that is written last. A
 * new version of an entry replaces the old, so the cache does not grow as data or code change.
 */
public record Cache(Path root) {
    /** Names an entry: {@code identity} says what it is, and {@code version} which state of its inputs it is from. */
    public record Key(String identity, String version) {
        /** The key of something made from this entry's inputs. */
        public Key derive(String what, String codeVersion) {
            return new Key(identity + ", " + what, version + ", " + codeVersion);
        }
    }

    /** The cache that {@code NSG_BENCH_CACHE} names, else one in the user's cache folder. */
    public static Cache standard() {
        Path home = environment("HOME", Path.of(System.getProperty("user.home")));
        Path caches = environment("XDG_CACHE_HOME", home.resolve(".cache"));
        return new Cache(environment("NSG_BENCH_CACHE", caches.resolve("nsg4j-bench")));
    }

    private static Path environment(String name, Path otherwise) {
        String value = System.getenv(name);
        return value == null || value.isEmpty() ? otherwise : Path.of(value);
    }

    /** Returns the entry's folder, which {@code fill} is given empty when the entry is missing or stale. */
    public Path folder(Key key, IOConsumer<Path> fill) throws IOException {
        String name = UUID.nameUUIDFromBytes(key.identity().getBytes(StandardCharsets.UTF_8))
                .toString();
        Path folder = Files.createDirectories(root).resolve(name);
        Path stamp = root.resolve(name + ".txt");
        String wanted = key.identity() + "\n" + key.version() + "\n";
        try (FileChannel lock =
                FileChannel.open(root.resolve(name + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lock.lock();
            if (Files.isDirectory(folder)
                    && Files.exists(stamp)
                    && Files.readString(stamp).equals(wanted)) {
                return folder;
            }
            System.err.println("Preparing " + key.identity());
            IOUtils.rm(stamp, folder);
            Files.createDirectory(folder);
            // An index holds a copy of the user's vectors.
            if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
            }
            fill.accept(folder);
            Files.writeString(stamp, wanted);
            return folder;
        }
    }

    /** Returns the entry's numbers, computing them when the entry is missing or stale. */
    double[] numbers(Key key, IOSupplier<double[]> compute) throws IOException {
        Path folder = folder(key, empty -> {
            double[] numbers = compute.get();
            ByteBuffer bytes = ByteBuffer.allocate(Math.multiplyExact(numbers.length, Double.BYTES));
            bytes.asDoubleBuffer().put(numbers);
            Files.write(empty.resolve("numbers"), bytes.array());
        });
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(folder.resolve("numbers")));
        double[] numbers = new double[bytes.remaining() / Double.BYTES];
        bytes.asDoubleBuffer().get(numbers);
        return numbers;
    }

    /** A new, private folder on the cache's disk. The caller removes it. */
    public Path temporaryFolder() throws IOException {
        return Files.createTempDirectory(Files.createDirectories(root), "build-");
    }
}
