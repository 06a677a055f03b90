package io.github.nsg4j.store;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that are appended now and read back later, little-endian. Past 2 MiB they go to an unlinked file, so they take
 * no heap and nothing is left behind. One thread at a time.
 */
public final class Spool implements Closeable {
    private static final int COPY_BYTES = 64 << 10;

    private final Path folder;
    private final Output output = new Output();
    private @Nullable FileChannel file;
    private @Nullable ByteBuffer copyBuffer;

    /** Takes bytes, which are valid only during the call. */
    @FunctionalInterface
    public interface Sink {
        /** Takes the next bytes. */
        void append(MemorySegment bytes) throws IOException;
    }

    /** An empty spool whose file, if it needs one, is on this folder's disk. */
    public Spool(Path folder) {
        this.folder = folder;
    }

    /** How many bytes were appended. */
    public long size() {
        return output.position();
    }

    /** Appends bytes. */
    public void append(MemorySegment bytes) throws IOException {
        output.put(bytes);
    }

    /** Appends bytes. */
    public void append(byte[] bytes) throws IOException {
        output.put(bytes);
    }

    /** Appends floats. */
    public void append(float[] values) throws IOException {
        output.put(values);
    }

    /** Appends a long. */
    public void appendLong(long value) throws IOException {
        output.put(value);
    }

    /** A range as off-heap memory to be read. A large one is mapped, not copied. */
    public Scratch view(long offset, long length) throws IOException {
        if (file == null) {
            Scratch copy = Scratch.allocate(folder, length);
            MemorySegment.copy(MemorySegment.ofBuffer(output.pending()), offset, copy.memory(), 0, length);
            return copy;
        }
        output.flush();
        return Scratch.over(file, offset, length);
    }

    /** Hands a range to the sink without mapping it, so it adds nothing to the resident set. */
    public void copy(long offset, long length, Sink sink) throws IOException {
        if (file == null) {
            sink.append(MemorySegment.ofBuffer(output.pending()).asSlice(offset, length));
            return;
        }
        output.flush();
        if (copyBuffer == null) {
            copyBuffer = ByteBuffer.allocateDirect(COPY_BYTES);
        }
        for (long done = 0; done < length; done += copyBuffer.limit()) {
            copyBuffer.clear().limit((int) Math.min(COPY_BYTES, length - done));
            if (file.read(copyBuffer, offset + done) < 0) {
                throw new EOFException("a temporary file in " + folder + " ended early");
            }
            sink.append(MemorySegment.ofBuffer(copyBuffer.flip()));
        }
    }

    @Override
    public void close() throws IOException {
        output.free();
        if (file != null) {
            file.close();
        }
    }

    private final class Output extends WriteBuffer {
        @Override
        void drain(ByteBuffer bytes) throws IOException {
            if (!bytes.hasRemaining()) {
                return;
            }
            if (file == null) {
                file = Disk.temporaryFile(folder);
            }
            // Seeking lets a flush that failed half way be tried again.
            Disk.write(file.position(position() - bytes.remaining()), bytes, folder);
        }
    }
}
