package io.github.nsg4j.io.file;

import io.github.nsg4j.io.BadInputException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Positional reads of one file. Nothing is mapped, since mapped pages would count against a build's memory. */
public final class BinaryFile implements Closeable {
    private final String name;
    private final FileChannel channel;

    public BinaryFile(Path file) throws IOException {
        requireRegular(file);
        name = file.toString();
        channel = FileChannel.open(file);
    }

    private BinaryFile(String name, FileChannel channel) {
        this.name = name;
        this.channel = channel;
    }

    public static void requireRegular(Path file) throws BadInputException {
        if (!Files.isRegularFile(file)) {
            throw new BadInputException(file.toString(), "binary formats are read from files, not from pipes");
        }
    }

    /** Copies a stream into a file that goes when it is closed. */
    public static BinaryFile temporaryCopy(String name, InputStream bytes) throws IOException {
        FileChannel channel = FileChannel.open(
                Files.createTempFile("nsg-input", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        try {
            bytes.transferTo(Channels.newOutputStream(channel));
            return new BinaryFile(name, channel);
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    public static BadInputException shortHeader(String name, long size) {
        return size == 0
                ? BadInputException.noRows(name)
                : new BadInputException(name, "the file is cut short inside its header");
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
            throw shortHeader(name, size());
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
