package io.github.nsg4j.build.parallel;

import io.github.nsg4j.store.Buffers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.nio.file.Path;

/** {@link Buffers} for the steps of a build, whose loops can throw no checked exception. */
public final class Workspace implements SegmentAllocator, AutoCloseable {
    private final Path folder;
    private final boolean resident;
    private final Buffers buffers;

    /** A resident one is for memory that is in use all its life, and may ignore {@link #unload}. */
    public Workspace(Path folder, boolean resident) {
        this.folder = folder;
        this.resident = resident;
        buffers = new Buffers(folder);
    }

    /** Another workspace of the same kind, for memory that is needed for less long. */
    public Workspace temporary() {
        return new Workspace(folder, resident);
    }

    /** Likewise, but resident. */
    public Workspace resident() {
        return new Workspace(folder, true);
    }

    @Override
    public MemorySegment allocate(long bytes, long alignment) {
        try {
            return resident ? buffers.allocateResident(bytes) : buffers.allocate(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Takes the large pieces out of the resident set. They keep their contents. */
    public void unload() {
        buffers.unload();
    }

    @Override
    public void close() {
        buffers.close();
    }
}
