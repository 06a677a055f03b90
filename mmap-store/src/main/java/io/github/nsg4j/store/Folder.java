package io.github.nsg4j.store;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.SyncFailedException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An index's folder, held under its write lock.
 *
 * <p>A file is never changed once a manifest names it, and is deleted only after a manifest without it is durable.
 * Files whose names are not the index's own are never touched.
 */
public final class Folder implements Closeable {
    /** The name of the manifest. */
    public static final String MANIFEST = "nsg4j.manifest";

    static final String PREFIX = "nsg4j-";

    private static final String LOCK = "nsg4j.lock";
    private static final String NEXT_MANIFEST = PREFIX + "0.tmp";
    private static final Pattern OWN_FILE = Pattern.compile(PREFIX + "(?:(\\d{1,18})\\.(?:seg|del|qry)|\\d+\\.tmp)");
    private static final boolean WINDOWS = System.getProperty("os.name", "").startsWith("Windows");

    /** A millisecond apart. Readers that refresh without a pause leave only short gaps, which a few tries miss. */
    private static final int RENAME_TRIES = 2_000;

    private final Path path;
    private final WriteLock lock;
    private boolean hasSynced;
    private boolean closed;

    private Folder(Path path, WriteLock lock) {
        this.path = path;
        this.lock = lock;
    }

    /** Takes the lock, making the folder if need be. Fails at once when another writer has it. */
    public static Folder lock(Path path) throws IOException {
        createDurably(path.toAbsolutePath());
        return new Folder(path, WriteLock.acquire(path.resolve(LOCK)));
    }

    /** Where the folder is. */
    public Path path() {
        return path;
    }

    /** Whether something has been committed here. */
    public boolean hasManifest() {
        return !Files.notExists(path.resolve(MANIFEST));
    }

    /** Refuses a folder that holds an index, and clears what a writer that never committed has left. */
    public void startEmpty() throws IOException {
        if (hasManifest()) {
            throw new FileAlreadyExistsException(path.toString(), null, "the folder already holds an index");
        }
        removeOrphans(Set.of());
    }

    /** A number above that of every file here. */
    public long unusedNumber() throws IOException {
        long largest = 0;
        for (Matcher file : ownFiles()) {
            largest = file.group(1) == null ? largest : Math.max(largest, Long.parseLong(file.group(1)));
        }
        return largest + 1;
    }

    /** Writes and syncs the next manifest, and the names of the files it lists. Nothing is published yet. */
    public void prepare(String section, byte[] manifest) throws IOException {
        Path next = path.resolve(NEXT_MANIFEST);
        Files.deleteIfExists(next);
        try (SectionWriter out = SectionWriter.create(next)) {
            out.write(section, manifest);
            out.finish();
        }
        sync();
    }

    /** Makes the prepared manifest the current one. After a failure, either of the two may be current. */
    public void publish() throws IOException {
        rename(path.resolve(NEXT_MANIFEST), path.resolve(MANIFEST));
        sync();
    }

    /** Deletes a file if it can. */
    public void discard(String name) {
        try {
            Files.deleteIfExists(path.resolve(name));
        } catch (IOException inUse) {
            // Windows keeps a mapped file. The next writer removes it as an orphan.
        }
    }

    /** Deletes the index's own files other than these, the manifest and the lock. */
    public void removeOrphans(Set<String> inUse) throws IOException {
        boolean synced = false;
        for (Matcher file : ownFiles()) {
            if (!inUse.contains(file.group())) {
                if (!synced) {
                    // A killed writer may have renamed the manifest without making that durable.
                    sync();
                    synced = true;
                }
                discard(file.group());
            }
        }
    }

    /** Gives up the lock. If nothing was ever committed, none of the index's files stay. */
    @Override
    public void close() throws IOException {
        if (closed) {
            return;
        }
        closed = true;
        boolean unused = !hasManifest();
        try {
            discard(NEXT_MANIFEST);
            for (Matcher file : unused && Files.isDirectory(path) ? ownFiles() : List.<Matcher>of()) {
                discard(file.group());
            }
        } finally {
            lock.release(unused);
        }
    }

    private List<Matcher> ownFiles() throws IOException {
        List<Matcher> files = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
            for (Path entry : entries) {
                Matcher name = OWN_FILE.matcher(entry.getFileName().toString());
                if (name.matches()) {
                    files.add(name);
                }
            }
        }
        return files;
    }

    private static void createDurably(Path folder) throws IOException {
        Path parent = folder.getParent();
        if (parent == null || Files.isDirectory(folder)) {
            return;
        }
        createDurably(parent);
        if (Files.isRegularFile(folder)) {
            throw new NotDirectoryException(folder + " is a file, not a folder");
        }
        Files.createDirectories(folder);
        try {
            sync(parent);
        } catch (SyncFailedException unsupported) {
            // As in sync(): nothing shows yet that this mount can do it.
        }
    }

    /** Windows refuses to replace a file for the moment that a reader, or a virus scanner, has it open. */
    private static void rename(Path source, Path target) throws IOException {
        for (int tries = 1; ; tries++) {
            try {
                Files.move(source, target, StandardCopyOption.ATOMIC_MOVE);
                return;
            } catch (FileSystemException e) {
                if (tries == RENAME_TRIES || Files.notExists(source)) {
                    throw e;
                }
            }
            // An interrupt would cut the pause short and end the writer.
            boolean interrupted = Thread.interrupted();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Some mounts cannot sync a folder at all, and go without. Where it has worked once, a failure is a fault. */
    private void sync() throws IOException {
        try {
            sync(path);
            hasSynced = true;
        } catch (SyncFailedException e) {
            if (hasSynced) {
                throw e;
            }
        }
    }

    /** Not interruptible: between the rename and this sync, a commit is neither made nor abandoned. */
    private static void sync(Path folder) throws IOException {
        boolean interrupted = false;
        try {
            for (boolean done = WINDOWS; !done; ) {
                interrupted |= Thread.interrupted();
                done = trySync(folder);
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static boolean trySync(Path folder) throws IOException {
        try (FileChannel channel = FileChannel.open(folder)) {
            Disk.sync(channel, folder);
            return true;
        } catch (InterruptedIOException e) {
            return false;
        }
    }
}
