package io.github.nsg4j.store;

import static io.github.nsg4j.store.SectionFormat.HUGE_PAGE;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Gathers appended bytes into writes of 2 MiB, so that the page cache holds huge folios. It starts small and on the
 * heap, because most commits are tiny and closing a shared arena pauses every thread.
 */
abstract class WriteBuffer {
    private static final int FIRST_BYTES = 2048;
    private static final int MOST_ON_HEAP = 128 << 10;

    private ByteBuffer buffer = SectionFormat.buffer(FIRST_BYTES);
    private @Nullable Arena arena;
    private long flushed;

    /** Takes the next bytes of the stream, all of them. */
    abstract void drain(ByteBuffer bytes) throws IOException;

    final long position() {
        return flushed + buffer.position();
    }

    final void put(MemorySegment bytes) throws IOException {
        for (long done = 0; done < bytes.byteSize(); ) {
            int count = (int) Math.min(room().remaining(), bytes.byteSize() - done);
            MemorySegment.copy(bytes, done, MemorySegment.ofBuffer(buffer), 0, count);
            buffer.position(buffer.position() + count);
            done += count;
        }
    }

    final void put(byte[] bytes) throws IOException {
        for (int done = 0; done < bytes.length; ) {
            int count = Math.min(room().remaining(), bytes.length - done);
            buffer.put(bytes, done, count);
            done += count;
        }
    }

    final void put(float[] values) throws IOException {
        int bytes = values.length * Float.BYTES;
        boolean fits = bytes <= buffer.remaining();
        ByteBuffer target = fits ? buffer : SectionFormat.buffer(bytes);
        target.asFloatBuffer().put(values);
        if (fits) {
            buffer.position(buffer.position() + bytes);
        } else {
            put(MemorySegment.ofBuffer(target));
        }
    }

    final void put(long value) throws IOException {
        if (buffer.remaining() >= Long.BYTES) {
            buffer.putLong(value);
        } else {
            put(SectionFormat.buffer(Long.BYTES).putLong(value).array());
        }
    }

    /** The bytes not yet drained. */
    final ByteBuffer pending() {
        return buffer.slice(0, buffer.position());
    }

    final void flush() throws IOException {
        drain(pending());
        flushed += buffer.position();
        buffer.clear();
    }

    final void free() {
        if (arena != null) {
            Arenas.closeSoon(arena);
            arena = null;
        }
    }

    @SuppressWarnings("MustBeClosedChecker") // close() closes the arena.
    private ByteBuffer room() throws IOException {
        if (buffer.hasRemaining()) {
            return buffer;
        }
        if (arena != null) {
            flush();
        } else if (buffer.capacity() < MOST_ON_HEAP) {
            buffer = SectionFormat.buffer(buffer.capacity() * 4).put(pending());
        } else {
            arena = Arena.ofShared();
            ByteBuffer large = arena.allocate(HUGE_PAGE, 4096).asByteBuffer();
            buffer = large.order(ByteOrder.LITTLE_ENDIAN).put(pending());
        }
        return buffer;
    }
}
