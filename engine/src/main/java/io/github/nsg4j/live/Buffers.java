package io.github.nsg4j.live;

import io.github.nsg4j.store.Scratch;
import io.github.nsg4j.store.Spool;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Off-heap memory that is all freed together. */
final class Buffers implements AutoCloseable {
    private final Path folder;
    private final List<Scratch> held = new ArrayList<>();

    Buffers(Path folder) {
        this.folder = folder;
    }

    MemorySegment allocate(long bytes) throws IOException {
        return bytes == 0 ? MemorySegment.NULL : hold(Scratch.allocate(folder, bytes));
    }

    MemorySegment view(Spool spool) throws IOException {
        return view(spool, 0, spool.size());
    }

    MemorySegment view(Spool spool, long offset, long length) throws IOException {
        return length == 0 ? MemorySegment.NULL : hold(spool.view(offset, length));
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
