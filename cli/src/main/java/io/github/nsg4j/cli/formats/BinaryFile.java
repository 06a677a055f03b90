package io.github.nsg4j.cli.formats;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Positional reads of one file. Nothing is mapped, since mapped pages would count against a build's memory. */
final class BinaryFile implements Closeable {
    private final String name;
    private final FileChannel channel;

    BinaryFile(Path file) throws IOException {
        name = file.toString();
        if (!Files.isRegularFile(file)) {
            throw new BadInputException(name, "binary formats are read from files, not from pipes");
        }
        channel = FileChannel.open(file);
    }

    String name() {
        return name;
    }

    FileChannel channel() {
        return channel;
    }

    long size() throws IOException {
        return channel.size();
    }

    /** Reads a little-endian header, having checked that the file holds it. */
    ByteBuffer header(long position, int bytes) throws IOException {
        if (position + bytes > size()) {
            throw size() == 0
                    ? Shape.noRows(name)
                    : new BadInputException(name, "the file is cut short inside its header");
        }
        ByteBuffer header = ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
        fill(header, position);
        return header.flip();
    }

    /** Fills the rest of the buffer. */
    void fill(ByteBuffer buffer, long position) throws IOException {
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
