package io.github.nsg4j.store;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A hash table from strings of bytes to longs, in {@link Scratch} memory. One thread at a time.
 *
 * <pre>
 * slot   the key's hash (8) | one more than its entry's offset, or 0 if the slot is free (8)
 * entry  value (8) | length of the key (4) | key
 * </pre>
 */
public final class BytesTable implements AutoCloseable {
    private static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED;
    private static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED;
    private static final int SLOT_BYTES = 2 * Long.BYTES;
    private static final int ENTRY_HEAD = Long.BYTES + Integer.BYTES;
    private static final int FIRST_BYTES = 1024;

    /** Unknown to whoever chooses the keys, so that they cannot be made to collide. */
    private final long seed = ThreadLocalRandom.current().nextLong();

    private final Path folder;
    private Scratch slots;
    private Scratch entries;
    private long entryBytes;
    private long size;

    /** An empty table, which lies on this folder's disk once it is large. */
    public BytesTable(Path folder) throws IOException {
        this.folder = folder;
        slots = Scratch.allocate(folder, FIRST_BYTES);
        entries = Scratch.allocate(folder, FIRST_BYTES);
    }

    /** The value under a key, if there is one. */
    public OptionalLong get(byte[] key) {
        long entry = entryAt(slots.memory(), find(key, hash(key)));
        return entry < 0
                ? OptionalLong.empty()
                : OptionalLong.of(entries.memory().get(LONG, entry));
    }

    /** Sets the value under a key. */
    public void put(byte[] key, long value) throws IOException {
        if (2 * (size + 1) * SLOT_BYTES > slots.memory().byteSize()) {
            doubleSlots();
        }
        long hash = hash(key);
        long slot = find(key, hash);
        if (entryAt(slots.memory(), slot) < 0) {
            slots.memory().set(LONG, slot + Long.BYTES, append(key) + 1);
            slots.memory().set(LONG, slot, hash);
            size++;
        }
        entries.memory().set(LONG, entryAt(slots.memory(), slot), value);
    }

    @Override
    public void close() {
        slots.close();
        entries.close();
    }

    /** The offset of the key's slot, or of the free one where it belongs. */
    private long find(byte[] key, long hash) {
        MemorySegment table = slots.memory();
        long slot = wrap(table, hash * SLOT_BYTES);
        while (entryAt(table, slot) >= 0 && !(table.get(LONG, slot) == hash && holds(entryAt(table, slot), key))) {
            slot = wrap(table, slot + SLOT_BYTES);
        }
        return slot;
    }

    private boolean holds(long entry, byte[] key) {
        MemorySegment stored =
                entries.memory().asSlice(entry + ENTRY_HEAD, entries.memory().get(INT, entry + Long.BYTES));
        return stored.mismatch(MemorySegment.ofArray(key)) < 0;
    }

    private long append(byte[] key) throws IOException {
        long entry = entryBytes;
        long end = entry + ENTRY_HEAD + key.length;
        if (end > entries.memory().byteSize()) {
            Scratch larger = Scratch.allocate(folder, 2 * end);
            MemorySegment.copy(entries.memory(), 0, larger.memory(), 0, entry);
            entries.close();
            entries = larger;
        }
        entries.memory().set(INT, entry + Long.BYTES, key.length);
        MemorySegment.copy(key, 0, entries.memory(), ValueLayout.JAVA_BYTE, entry + ENTRY_HEAD, key.length);
        entryBytes = end;
        return entry;
    }

    private void doubleSlots() throws IOException {
        MemorySegment old = slots.memory();
        Scratch larger = Scratch.allocate(folder, 2 * old.byteSize());
        MemorySegment table = larger.memory();
        for (long from = 0; from < old.byteSize(); from += SLOT_BYTES) {
            if (entryAt(old, from) >= 0) {
                long slot = wrap(table, old.get(LONG, from) * SLOT_BYTES);
                while (entryAt(table, slot) >= 0) {
                    slot = wrap(table, slot + SLOT_BYTES);
                }
                MemorySegment.copy(old, from, table, slot, SLOT_BYTES);
            }
        }
        slots.close();
        slots = larger;
    }

    private long hash(byte[] key) {
        long hash = seed;
        for (byte next : key) {
            hash = (hash ^ (next & 0xff)) * 0x9e3779b97f4a7c15L;
            hash ^= hash >>> 32;
        }
        return hash;
    }

    private static long entryAt(MemorySegment table, long slot) {
        return table.get(LONG, slot + Long.BYTES) - 1;
    }

    private static long wrap(MemorySegment table, long offset) {
        return offset & (table.byteSize() - 1);
    }
}
