package io.github.nsg4j.build;

import io.github.nsg4j.store.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Zeroed scratch memory outside the heap, all freed together. One thread allocates; any may use the memory. */
final class Workspace implements SegmentAllocator, AutoCloseable {
    private final Path folder;
    private final List<Scratch> allocated = new ArrayList<>();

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
            allocated.add(Scratch.allocate(folder, bytes));
            return allocated.getLast().memory();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        allocated.forEach(Scratch::close);
    }
}
