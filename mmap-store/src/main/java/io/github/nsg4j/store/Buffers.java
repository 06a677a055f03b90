package io.github.nsg4j.store;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Pieces of {@link Scratch} memory that are all freed together. Any threads may add to them. */
public final class Buffers implements AutoCloseable {
    private final Path folder;
    private final Queue<Scratch> held = new ConcurrentLinkedQueue<>();

    /** Large pieces will lie on this folder's disk. */
    public Buffers(Path folder) {
        this.folder = folder;
    }

    /** Zeroed memory. */
    public MemorySegment allocate(long bytes) throws IOException {
        return bytes == 0 ? MemorySegment.NULL : hold(Scratch.allocate(folder, bytes));
    }

    /** Zeroed memory that is in constant use, as in {@link Scratch#allocateResident}. */
    public MemorySegment allocateResident(long bytes) throws IOException {
        return bytes == 0 ? MemorySegment.NULL : hold(Scratch.allocateResident(folder, bytes));
    }

    /** All of a spool, to be read. */
    public MemorySegment view(Spool spool) throws IOException {
        return view(spool, 0, spool.size());
    }

    /** A range of a spool, to be read. */
    public MemorySegment view(Spool spool, long offset, long length) throws IOException {
        return length == 0 ? MemorySegment.NULL : hold(spool.view(offset, length));
    }

    /** Takes the pieces that lie on the disk out of the resident set. They keep their contents. */
    public void unload() {
        for (Scratch scratch : held) {
            if (scratch.memory().isMapped()) {
                scratch.memory().unload();
            }
        }
    }

    @Override
    public void close() {
        held.forEach(Scratch::close);
    }

    private MemorySegment hold(Scratch scratch) {
        held.add(scratch);
        return scratch.memory();
    }
}
