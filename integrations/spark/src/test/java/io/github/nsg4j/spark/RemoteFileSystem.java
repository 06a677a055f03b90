package io.github.nsg4j.spark;

import static org.assertj.core.api.Assertions.assertThatNoException;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.util.Progressable;

/**
 * The local disk under the scheme {@code remote}, so that executors have to fetch. It logs beside a folder of shards
 * which process reads which shard file, and can be made to fail.
 */
public final class RemoteFileSystem extends RawLocalFileSystem {
    /** A write or rename to a path that holds one of these fails, once. */
    static final Set<String> FAIL_ONCE = ConcurrentHashMap.newKeySet();

    /** Runs once inside the next creation of a file, after the check that the file is new, as a rival process might. */
    static final AtomicReference<Callable<?>> DURING_CREATE = new AtomicReference<>();

    static String uri(java.nio.file.Path folder) {
        return "remote:" + folder;
    }

    /** One line for each read so far: process id, shard and file. */
    static List<String> reads(java.nio.file.Path folder) throws IOException {
        return Files.readAllLines(log(folder));
    }

    @Override
    public URI getUri() {
        return URI.create("remote:///");
    }

    @Override
    public String getScheme() {
        return "remote";
    }

    @Override
    public FSDataInputStream open(Path file, int bufferSize) throws IOException {
        Path shard = file.getParent();
        if (shard.getName().startsWith("shard-")) {
            String line = ProcessHandle.current().pid() + " " + shard.getName() + " " + file.getName() + "\n";
            Files.writeString(
                    log(pathToFile(shard.getParent()).toPath()),
                    line,
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        }
        return super.open(file, bufferSize);
    }

    @Override
    public FSDataOutputStream create(
            Path file, boolean overwrite, int bufferSize, short replication, long blockSize, Progressable progress)
            throws IOException {
        Callable<?> rival = exists(file) ? null : DURING_CREATE.getAndSet(null);
        if (rival != null) {
            assertThatNoException().isThrownBy(rival::call);
        }
        FSDataOutputStream out =
                super.create(file, overwrite || rival != null, bufferSize, replication, blockSize, progress);
        if (fails(file)) {
            try (out) {
                out.writeBytes("half a file");
            }
            throw new IOException("the connection broke");
        }
        return out;
    }

    @Override
    public boolean rename(Path from, Path to) throws IOException {
        return !fails(to) && super.rename(from, to);
    }

    private static boolean fails(Path path) {
        return FAIL_ONCE.removeIf(path.toString()::contains);
    }

    private static java.nio.file.Path log(java.nio.file.Path folder) {
        return folder.resolveSibling(folder.getFileName() + ".reads");
    }
}
