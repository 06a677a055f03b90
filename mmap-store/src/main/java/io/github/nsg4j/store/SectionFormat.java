package io.github.nsg4j.store;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * The byte layout of every file in an index, little-endian.
 *
 * <pre>
 * header    magic "NSG4JIDX" (8) | version (4)
 * sections  each aligned to 64 bytes, or 4096 past the first 2 MiB; zeros in between
 * table     for each section: name, zero-padded (32) | offset (8) | length (8) | CRC32C (4)
 * footer    number of sections (4) | CRC32C of the table and that number (4)
 * </pre>
 */
final class SectionFormat {
    static final long MAGIC = 0x5844494a3447534eL;
    static final int VERSION = 2;
    static final int HEADER_BYTES = 12;
    static final int NAME_BYTES = 32;
    static final int ENTRY_BYTES = NAME_BYTES + 20;
    static final int FOOTER_BYTES = 8;
    static final int MAX_SECTIONS = 1024;
    static final int HUGE_PAGE = 2 << 20;

    /** Memory up to this size is left to the collector, since closing a shared arena pauses every thread. */
    static final int TINY_BYTES = 64 << 10;

    private SectionFormat() {}

    /** One line of the table. */
    record Entry(String name, long offset, long length, int checksum) {
        static Entry read(ByteBuffer table) {
            byte[] padded = new byte[NAME_BYTES];
            table.get(padded);
            String name = new String(padded, StandardCharsets.US_ASCII).trim();
            return new Entry(name, table.getLong(), table.getLong(), table.getInt());
        }

        void write(ByteBuffer table) {
            table.put(Arrays.copyOf(name.getBytes(StandardCharsets.US_ASCII), NAME_BYTES));
            table.putLong(offset).putLong(length).putInt(checksum);
        }
    }

    static long sectionStart(long position) {
        long alignment = position > HUGE_PAGE ? 4096 : 64;
        return (position + alignment - 1) & -alignment;
    }

    static ByteBuffer buffer(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** The checksum of a table and footer, whose last four bytes hold that checksum. */
    static int tableChecksum(ByteBuffer tableAndFooter) {
        CRC32C crc = new CRC32C();
        crc.update(tableAndFooter.slice(0, tableAndFooter.limit() - Integer.BYTES));
        return (int) crc.getValue();
    }
}
