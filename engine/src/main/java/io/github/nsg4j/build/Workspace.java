package io.github.nsg4j.build;

import io.github.nsg4j.store.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Zeroed scratch memory outside the heap, all freed together. For any threads. */
final class Workspace implements SegmentAllocator, AutoCloseable {
    private final Path folder;
    private final Queue<Scratch> allocated = new ConcurrentLinkedQueue<>();

    Workspace(Path folder) {
        this.folder = folder;
    }

    /** Another workspace, for memory that is needed for less long. */
    Workspace temporary() {
        return new Workspace(folder);
    }

    @Override
    public MemorySegment allocate(long bytes, long alignment) {
        try {
            Scratch scratch = Scratch.allocate(folder, bytes);
            allocated.add(scratch);
            return scratch.memory();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        allocated.forEach(Scratch::close);
    }
}
