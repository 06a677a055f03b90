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
    private final Buffers buffers;

    public Workspace(Path folder) {
        this.folder = folder;
        buffers = new Buffers(folder);
    }

    /** Another workspace, for memory that is needed for less long. */
    public Workspace temporary() {
        return new Workspace(folder);
    }

    @Override
    public MemorySegment allocate(long bytes, long alignment) {
        try {
            return buffers.allocate(bytes);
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
