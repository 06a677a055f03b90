package io.github.nsg4j.cli.output;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A file that appears whole or not at all: a draft beside it is written, then renamed. Pipes are written directly. */
public final class OutputFile implements Closeable {
    private final Path target;
    private final Path draft;
    private @Nullable OutputStream stream;

    private OutputFile(Path target, Path draft) {
        this.target = target;
        this.draft = draft;
    }

    /** Checks that {@code file} can be written, and returns the file that a link to it leads to. */
    public static Path target(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException(file + " is a folder; name a file to write");
        }
        boolean exists = Files.exists(file);
        Path target = exists ? file.toRealPath() : file.toAbsolutePath();
        Path folder = target.getParent();
        if (folder == null || !Files.isDirectory(folder)) {
            throw new IOException("cannot write " + file + ": its folder does not exist");
        }
        if (!Files.isWritable(folder) || (exists && !Files.isWritable(target))) {
            throw new AccessDeniedException(file.toString());
        }
        return target;
    }

    public static OutputFile create(Path file) throws IOException {
        boolean exists = Files.exists(file);
        // /dev/stdout may lead to a regular file, which the shell holds open and expects to stay in place.
        boolean isStream = !Files.isRegularFile(file) || file.startsWith("/dev/fd") || file.startsWith("/dev/stdout");
        if (exists && isStream && !Files.isDirectory(file)) {
            return new OutputFile(file, file);
        }
        Path target = target(file);
        Path draft = target.resolveSibling(
                ".nsg-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
        draft.toFile().deleteOnExit();
        Files.createFile(draft);
        PosixFileAttributeView old = exists ? Files.getFileAttributeView(target, PosixFileAttributeView.class) : null;
        if (old != null) {
            Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
        }
        return new OutputFile(target, draft);
    }

    public OutputStream stream() throws IOException {
        if (stream == null) {
            stream = new BufferedOutputStream(Files.newOutputStream(draft, StandardOpenOption.APPEND), 1 << 16);
        }
        return stream;
    }

    /** Makes what was written durable, so that a power cut after the rename cannot leave half a file. Not for pipes. */
    public void sync() throws IOException {
        stream().flush();
        try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
            channel.force(false);
        }
    }

    public void publish() throws IOException {
        closeStream();
        if (!draft.equals(target)) {
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    @Override
    public void close() throws IOException {
        try {
            closeStream();
        } finally {
            if (!draft.equals(target)) {
                Files.deleteIfExists(draft);
            }
        }
    }

    private void closeStream() throws IOException {
        if (stream != null) {
            stream.close();
        }
    }
}
