package io.github.nsg4j.store;

import io.github.nsg4j.store.SectionFormat.Entry;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A finished file of sections, off the heap and safe to read from any thread. Opening checks the header and the table,
 * and reads no section. Damage is reported as {@link CorruptFileException}.
 */
public final class SectionFile implements AutoCloseable {
    private static final int CHUNK_BYTES = 8 << 20;

    private final Path path;
    private final MemorySegment bytes;
    private final @Nullable Arena arena;
    private final Map<String, Entry> entries = new LinkedHashMap<>();
    private final int checksum;
    private final boolean withoutReadAhead;

    private SectionFile(Path path, MemorySegment bytes, @Nullable Arena arena, boolean withoutReadAhead)
            throws IOException {
        this.withoutReadAhead = withoutReadAhead;
        this.path = path;
        this.bytes = bytes;
        this.arena = arena;
        checkHeader();
        this.checksum = readTable();
    }

    /** Opens a file for searching, asking for huge pages if it fits in memory. */
    public static SectionFile open(Path path) throws IOException {
        return open(path, false);
    }

    /** Opens a file. One that is part of more than memory holds is read a page at a time, with no read-ahead. */
    public static SectionFile open(Path path, boolean largerThanMemory) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            long size = channel.size();
            if (size <= SectionFormat.TINY_BYTES) {
                return new SectionFile(path, read(channel, size), null, false);
            }
            @SuppressWarnings("MustBeClosedChecker") // The result closes it.
            Arena arena = Arena.ofShared();
            try {
                MemorySegment mapping = channel.map(FileChannel.MapMode.READ_ONLY, 0, size, arena);
                if (largerThanMemory) {
                    Advice.random(mapping);
                } else {
                    Advice.hugePagesSoon(mapping);
                }
                return new SectionFile(path, mapping, arena, largerThanMemory);
            } catch (IOException | RuntimeException e) {
                arena.close();
                throw e;
            }
        }
    }

    /** Where the file was opened. */
    public Path path() {
        return path;
    }

    /** The length of the file. */
    public long size() {
        return bytes.byteSize();
    }

    /** The table's checksum. It covers every section's checksum, and so identifies the content. */
    public int checksum() {
        return checksum;
    }

    /** Whether the file was opened as part of more than memory holds. */
    public boolean isReadOnDemand() {
        return withoutReadAhead;
    }

    /** Whether the file is mapped. A tiny one was read when it was opened. */
    public boolean isMapped() {
        return bytes.isMapped();
    }

    /** Writes and syncs a copy, which works even after this file was unlinked. */
    public void copyTo(Path target) throws IOException {
        try (SectionWriter out = SectionWriter.create(target)) {
            for (String name : entries.keySet()) {
                out.begin(name);
                out.append(checkedSection(name));
                out.end();
            }
            out.finish();
        }
    }

    /** Whether the file has this section. */
    public boolean has(String name) {
        return entries.containsKey(name);
    }

    /** A section, read-only and unchecked. */
    public MemorySegment section(String name) {
        Entry entry = entry(name);
        return bytes.asSlice(entry.offset(), entry.length());
    }

    /** A section whose checksum has just been verified. */
    public MemorySegment checkedSection(String name) {
        return check(name, false);
    }

    private MemorySegment check(String name, boolean unloading) {
        MemorySegment section = section(name);
        CRC32C crc = new CRC32C();
        for (long at = 0; at < section.byteSize(); at += CHUNK_BYTES) {
            MemorySegment chunk = section.asSlice(at, Math.min(CHUNK_BYTES, section.byteSize() - at));
            if (withoutReadAhead) {
                chunk.load();
            }
            crc.update(chunk.asByteBuffer());
            if (unloading && chunk.isMapped()) {
                chunk.unload();
            }
        }
        require((int) crc.getValue() == entry(name).checksum(), "wrong checksum in section", name);
        return section;
    }

    /** A small verified section as a little-endian buffer, which a cold JVM reads sooner than a memory segment. */
    public ByteBuffer checkedBuffer(String name) {
        return checkedSection(name).asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Reads the whole file and checks every byte of it. */
    public void verify() {
        verify(false);
    }

    /** Checks every byte, and if asked takes each page out of the resident set again as it goes. */
    public void verify(boolean unloading) {
        if (!withoutReadAhead) {
            // The hint given at open may still be on its way.
            Advice.hugePages(bytes);
        }
        long end = SectionFormat.HEADER_BYTES;
        for (Entry entry : entries.values()) {
            ByteBuffer padding = buffer(end, (int) (entry.offset() - end));
            require(padding.equals(ByteBuffer.allocate(padding.limit())), "stray bits before section", entry.name());
            check(entry.name(), unloading);
            end = entry.offset() + entry.length();
        }
    }

    /** Reads and checks only the section that this memory is a part of, if any. */
    public void verifySectionOf(MemorySegment part) {
        for (String name : entries.keySet()) {
            if (section(name).asOverlappingSlice(part).isPresent()) {
                check(name, false);
            }
        }
    }

    /** Takes the file's pages out of this process's resident set. They come back when touched. */
    public void unload() {
        if (bytes.isMapped()) {
            bytes.unload();
        }
    }

    /** Unmaps the file. No thread may be reading it. */
    @Override
    public void close() {
        if (arena != null && arena.scope().isAlive()) {
            arena.close();
        }
    }

    private static MemorySegment read(FileChannel channel, long size) throws IOException {
        MemorySegment memory = Arena.ofAuto().allocate(size, 64);
        ByteBuffer target = memory.asByteBuffer();
        for (int count = 0; count >= 0 && target.hasRemaining(); ) {
            count = channel.read(target);
        }
        return memory.asSlice(0, target.position()).asReadOnly();
    }

    private void checkHeader() throws IOException {
        require(size() >= SectionFormat.HEADER_BYTES + SectionFormat.FOOTER_BYTES, "too short for its", "header");
        ByteBuffer header = buffer(0, SectionFormat.HEADER_BYTES);
        require(header.getLong() == SectionFormat.MAGIC, "not an nsg4j file: wrong", "magic number");
        int version = header.getInt();
        if (version > SectionFormat.VERSION) {
            throw new IOException(path + " has format version " + version + ", newer than version "
                    + SectionFormat.VERSION + ", which this release of nsg4j reads");
        }
        require(version > 0, "impossible format", "version");
    }

    private int readTable() {
        int count = buffer(size() - SectionFormat.FOOTER_BYTES, Integer.BYTES).getInt();
        long tableBytes = (long) count * SectionFormat.ENTRY_BYTES + SectionFormat.FOOTER_BYTES;
        long tableStart = size() - tableBytes;
        boolean fits = count >= 0 && count <= SectionFormat.MAX_SECTIONS && tableStart >= SectionFormat.HEADER_BYTES;
        require(fits, "truncated, or damaged in its", "footer");
        ByteBuffer table = buffer(tableStart, (int) tableBytes);
        int expected = table.getInt(table.limit() - Integer.BYTES);
        require(SectionFormat.tableChecksum(table) == expected, "truncated, or damaged in its", "section table");
        long end = SectionFormat.HEADER_BYTES;
        for (int i = 0; i < count; i++) {
            Entry entry = Entry.read(table);
            boolean placed = entry.offset() == SectionFormat.sectionStart(end)
                    && entry.length() >= 0
                    && entry.length() <= tableStart - entry.offset();
            require(placed, "bytes are missing from section", entry.name());
            entries.put(entry.name(), entry);
            end = entry.offset() + entry.length();
        }
        require(end == tableStart, "stray bytes before the", "section table");
        return expected;
    }

    private Entry entry(String name) {
        Entry entry = entries.get(name);
        if (entry == null) {
            throw new CorruptFileException(path, "no section " + name);
        }
        return entry;
    }

    private ByteBuffer buffer(long offset, int length) {
        return bytes.asSlice(offset, length).asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    }

    private void require(boolean sound, String fault, String place) {
        if (!sound) {
            throw new CorruptFileException(path, fault + " " + place);
        }
    }
}
