package io.github.nsg4j.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The operating system's lock on an empty file, which ends with the process that holds it.
 *
 * <p>Closing any channel on a file drops the process's lock on it, so each lock file has one channel here, and it is
 * never closed while another part of this JVM holds the lock.
 */
final class WriteLock {
    private static final Map<Object, FileChannel> CHANNELS = new HashMap<>();

    private final Path file;
    private final Object identity;

    private WriteLock(Path file, Object identity) {
        this.file = file;
        this.identity = identity;
    }

    static WriteLock acquire(Path file) throws IOException {
        synchronized (CHANNELS) {
            WriteLock lock = null;
            while (lock == null) {
                lock = attempt(file);
            }
            return lock;
        }
    }

    void release(boolean deleteFile) throws IOException {
        synchronized (CHANNELS) {
            try {
                if (deleteFile) {
                    Files.deleteIfExists(file);
                }
            } finally {
                closeChannel(identity);
            }
        }
    }

    /** Gives null when the last holder deleted the file under us. */
    private static @Nullable WriteLock attempt(Path file) throws IOException {
        try {
            Files.createFile(file);
        } catch (FileAlreadyExistsException e) {
            if (Files.isSymbolicLink(file) && Files.notExists(file)) {
                throw new FileSystemException(file.toString(), null, "the lock file is a link to nothing");
            }
        }
        try {
            Object identity = identity(file);
            FileChannel channel = CHANNELS.get(identity);
            if (channel == null) {
                channel = FileChannel.open(file, StandardOpenOption.WRITE);
                CHANNELS.put(identity, channel);
            }
            return lock(file, identity, channel);
        } catch (NoSuchFileException deleted) {
            return null;
        }
    }

    private static @Nullable WriteLock lock(Path file, Object identity, FileChannel channel) throws IOException {
        boolean keepChannel = false;
        try {
            if (channel.tryLock() == null) {
                throw taken(file, "another process");
            }
            keepChannel = identity.equals(identity(file));
            return keepChannel ? new WriteLock(file, identity) : null;
        } catch (OverlappingFileLockException e) {
            keepChannel = true;
            throw taken(file, "this process");
        } finally {
            if (!keepChannel) {
                closeChannel(identity);
            }
        }
    }

    private static void closeChannel(Object identity) throws IOException {
        Objects.requireNonNull(CHANNELS.remove(identity)).close();
    }

    private static Object identity(Path file) throws IOException {
        Object key = Files.readAttributes(file, BasicFileAttributes.class).fileKey();
        return key != null ? key : file.toRealPath();
    }

    private static IOException taken(Path file, String holder) {
        return new FileSystemException(
                String.valueOf(file.getParent()), null, "the index is locked: another writer has it open in " + holder);
    }
}
