package io.github.nsg4j.store;

import io.github.nsg4j.store.SectionFormat.Entry;
import java.io.Closeable;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Writes one new file of named, checksummed sections. Bytes go through a channel, so a full disk is an exception. A
 * file that was not finished is deleted on close. One thread at a time.
 */
public final class SectionWriter implements Closeable {
    /** Another file's sync, such as a commit's, can wait behind all that this one has left to the system. */
    private static final int BYTES_BETWEEN_SYNCS = 8 << 20;

    private final Path path;
    private final FileChannel channel;
    private final Output output = new Output();
    private final List<Entry> entries = new ArrayList<>();
    private final CRC32C checksum = new CRC32C();
    private @Nullable String section;
    private long sectionStart;
    private long checksummed;
    private int tableChecksum;
    private boolean finished;

    private SectionWriter(Path path, FileChannel channel) {
        this.path = path;
        this.channel = channel;
    }

    /** Starts a file, which must not exist yet. */
    public static SectionWriter create(Path path) throws IOException {
        FileChannel channel = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        SectionWriter writer = new SectionWriter(path, channel);
        ByteBuffer header = SectionFormat.buffer(SectionFormat.HEADER_BYTES);
        header.putLong(SectionFormat.MAGIC).putInt(SectionFormat.VERSION);
        writer.output.put(MemorySegment.ofBuffer(header.flip()));
        return writer;
    }

    /** The length of a file with one section of this length. */
    public static long sizeOfFileHolding(long bytes) {
        long start = SectionFormat.sectionStart(SectionFormat.HEADER_BYTES);
        return start + bytes + SectionFormat.ENTRY_BYTES + SectionFormat.FOOTER_BYTES;
    }

    /** Starts a section, whose name is up to 32 ASCII characters and new to this file. */
    public void begin(String name) throws IOException {
        requireSection(false);
        if (name.length() > SectionFormat.NAME_BYTES || entries.size() == SectionFormat.MAX_SECTIONS) {
            throw new IllegalArgumentException("no room in the table for section " + name);
        }
        for (Entry entry : entries) {
            if (entry.name().equals(name)) {
                throw new IllegalArgumentException("section " + name + " was already written");
            }
        }
        sectionStart = SectionFormat.sectionStart(output.position());
        output.put(new byte[(int) (sectionStart - output.position())]);
        checksummed = sectionStart;
        checksum.reset();
        section = name;
    }

    /** Adds bytes to the open section. */
    public void append(MemorySegment bytes) throws IOException {
        requireSection(true);
        output.put(bytes);
    }

    /** Adds bytes to the open section. */
    public void append(byte[] bytes) throws IOException {
        requireSection(true);
        output.put(bytes);
    }

    /** Adds eight little-endian bytes to the open section. */
    public void appendLong(long value) throws IOException {
        requireSection(true);
        output.put(value);
    }

    /** Ends the open section. */
    public void end() throws IOException {
        requireSection(true);
        addToChecksum(output.pending());
        long length = output.position() - sectionStart;
        entries.add(new Entry(String.valueOf(section), sectionStart, length, (int) checksum.getValue()));
        section = null;
    }

    /** Writes a whole section. */
    public void write(String name, byte[] bytes) throws IOException {
        begin(name);
        append(bytes);
        end();
    }

    /** Writes the table and syncs the file. A failed sync is a {@link java.io.SyncFailedException}. */
    public void finish() throws IOException {
        requireSection(false);
        ByteBuffer table =
                SectionFormat.buffer(entries.size() * SectionFormat.ENTRY_BYTES + SectionFormat.FOOTER_BYTES);
        for (Entry entry : entries) {
            entry.write(table);
        }
        tableChecksum = SectionFormat.tableChecksum(table.putInt(entries.size()));
        table.putInt(tableChecksum);
        output.put(MemorySegment.ofBuffer(table.flip()));
        output.flush();
        Disk.sync(channel, path);
        finished = true;
    }

    /** How a manifest names this file, once it is finished. */
    public FileRef reference(FileRef.Kind kind, long number) {
        return new FileRef(kind, number, output.position(), tableChecksum);
    }

    @Override
    public void close() throws IOException {
        try {
            output.free();
            channel.close();
        } finally {
            if (!finished) {
                Files.deleteIfExists(path);
            }
        }
    }

    private void requireSection(boolean open) {
        if (finished || open != (section != null)) {
            throw new IllegalStateException(path + ": sections are written as begin, append, end; then finish once");
        }
    }

    /** Checksums whole buffers, so that tiny appends stay cheap. The bytes end at the output's position. */
    private void addToChecksum(ByteBuffer pending) {
        int fresh = (int) (output.position() - checksummed);
        checksum.update(pending.slice(pending.limit() - fresh, fresh));
        checksummed += fresh;
    }

    private final class Output extends WriteBuffer {
        private int unsynced;

        @Override
        void drain(ByteBuffer bytes) throws IOException {
            if (section != null) {
                addToChecksum(bytes);
            }
            unsynced += bytes.remaining();
            Disk.write(channel, bytes, path);
            if (unsynced >= BYTES_BETWEEN_SYNCS) {
                Disk.sync(channel, path);
                unsynced = 0;
            }
        }
    }
}
