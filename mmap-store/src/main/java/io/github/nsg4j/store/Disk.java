package io.github.nsg4j.store;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.SyncFailedException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ThreadLocalRandom;

/** Channel operations whose failures name the file, and report an interrupt as one. */
final class Disk {
    private Disk() {}

    static void write(FileChannel channel, ByteBuffer bytes, Path path) throws IOException {
        try {
            while (bytes.hasRemaining()) {
                channel.write(bytes);
            }
        } catch (IOException e) {
            throw explain(e, new IOException("cannot write to " + path + ": " + e.getMessage()));
        }
    }

    static void sync(FileChannel channel, Path path) throws IOException {
        try {
            channel.force(true);
        } catch (IOException e) {
            throw explain(e, new SyncFailedException("cannot sync " + path + ": " + e.getMessage()));
        }
    }

    /** A file that is unlinked at once where the system allows, so that nothing outlives the process. */
    static FileChannel temporaryFile(Path folder) throws IOException {
        String name = Folder.PREFIX + ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE) + ".tmp";
        return FileChannel.open(
                folder.resolve(name),
                StandardOpenOption.CREATE_NEW,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    private static IOException explain(IOException cause, IOException otherwise) {
        IOException failure =
                cause instanceof ClosedByInterruptException ? new InterruptedIOException("interrupted") : otherwise;
        failure.initCause(cause);
        return failure;
    }
}
