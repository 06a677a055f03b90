package io.github.nsg4j.io.file;

import io.github.nsg4j.io.BadInputException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Positional reads of one file. Nothing is mapped, since mapped pages would count against a build's memory. */
public final class BinaryFile implements Closeable {
    private final String name;
    private final FileChannel channel;

    public BinaryFile(Path file) throws IOException {
        name = file.toString();
        if (!Files.isRegularFile(file)) {
            throw new BadInputException(name, "binary formats are read from files, not from pipes");
        }
        channel = FileChannel.open(file);
    }

    public String name() {
        return name;
    }

    public FileChannel channel() {
        return channel;
    }

    public long size() throws IOException {
        return channel.size();
    }

    /** Reads a little-endian header, having checked that the file holds it. */
    public ByteBuffer header(long position, int bytes) throws IOException {
        if (position + bytes > size()) {
            throw size() == 0
                    ? BadInputException.noRows(name)
                    : new BadInputException(name, "the file is cut short inside its header");
        }
        ByteBuffer header = ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
        fill(header, position);
        return header.flip();
    }

    /** Fills the rest of the buffer. */
    public void fill(ByteBuffer buffer, long position) throws IOException {
        long at = position;
        while (buffer.hasRemaining()) {
            int read = channel.read(buffer, at);
            if (read < 0) {
                throw new BadInputException(name, "the file is cut short at byte " + at);
            }
            at += read;
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
