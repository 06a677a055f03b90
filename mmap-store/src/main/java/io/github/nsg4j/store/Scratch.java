package io.github.nsg4j.store;

import static io.github.nsg4j.store.SectionFormat.HUGE_PAGE;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Zeroed off-heap memory that any thread may use, aligned to at least 64 bytes. Unless asked to be resident, large ones
 * are backed by an unlinked file, so the system can page them out and nothing is left behind.
 */
@SuppressWarnings("MustBeClosedChecker") // Each owns its arena, and closes it.
public final class Scratch implements AutoCloseable {
    private static final long MOST_WITHOUT_FILE = 2L * HUGE_PAGE;

    /** A few pieces under this share of the memory stay clear of {@link Machine#dirtyBytes}, and a file is quicker to get. */
    private static final int SMALL_SHARE = 64;

    private @Nullable Arena arena;
    private final MemorySegment memory;

    private Scratch(@Nullable Arena arena, MemorySegment memory) {
        this.arena = arena;
        this.memory = memory;
    }

    /** Allocates exactly this many bytes, on the folder's disk unless they are few. */
    public static Scratch allocate(Path folder, long bytes) throws IOException {
        return allocate(folder, bytes, bytes > MOST_WITHOUT_FILE);
    }

    /**
     * The same for memory that is written over and over, which the system would copy to a file as often. It gets no file
     * if the machine has room for it.
     */
    public static Scratch allocateResident(Path folder, long bytes) throws IOException {
        boolean plain = bytes >= Machine.memory() / SMALL_SHARE && bytes <= Machine.spareBytes();
        return allocate(folder, bytes, bytes > MOST_WITHOUT_FILE && !plain);
    }

    private static Scratch allocate(Path folder, long bytes, boolean inFile) throws IOException {
        if (bytes <= SectionFormat.TINY_BYTES) {
            return new Scratch(null, Arena.ofAuto().allocate(bytes, 64));
        }
        Arena arena = Arena.ofShared();
        try {
            MemorySegment memory = inFile ? map(folder, bytes, arena) : arena.allocate(bytes, 64);
            if (!inFile && bytes > MOST_WITHOUT_FILE) {
                Advice.gatherIntoHugePages(memory);
            }
            return new Scratch(arena, memory);
        } catch (IOException | RuntimeException e) {
            arena.close();
            throw e;
        }
    }

    /** A read-only mapping of part of a file. */
    static Scratch over(FileChannel file, long offset, long length) throws IOException {
        Arena arena = Arena.ofShared();
        try {
            MemorySegment mapping = file.map(FileChannel.MapMode.READ_ONLY, offset, length, arena);
            Advice.hugePages(mapping);
            return new Scratch(arena, mapping);
        } catch (IOException | RuntimeException e) {
            arena.close();
            throw e;
        }
    }

    /** The memory, valid until {@link #close}. */
    public MemorySegment memory() {
        return memory;
    }

    @Override
    public void close() {
        if (arena != null && (memory.isMapped() || memory.byteSize() > MOST_WITHOUT_FILE)) {
            arena.close();
        } else if (arena != null) {
            Arenas.closeSoon(arena);
        }
        arena = null;
    }

    /** Fills the file first: a store into a hole on a full disk would kill the JVM, where a write only throws. */
    private static MemorySegment map(Path folder, long bytes, Arena arena) throws IOException {
        long whole = Math.ceilDiv(bytes, HUGE_PAGE) * HUGE_PAGE;
        try (FileChannel channel = Disk.temporaryFile(folder)) {
            for (long at = 0; at < whole; at += HUGE_PAGE) {
                Disk.write(channel, Zeros.PAGE.duplicate(), folder);
            }
            // Linux aligns a mapping of whole huge pages by itself.
            MemorySegment mapping = channel.map(FileChannel.MapMode.READ_WRITE, 0, whole, arena);
            Advice.hugePages(mapping);
            return mapping.asSlice(0, bytes);
        }
    }

    private static final class Zeros {
        static final ByteBuffer PAGE = ByteBuffer.allocateDirect(HUGE_PAGE);
    }
}
