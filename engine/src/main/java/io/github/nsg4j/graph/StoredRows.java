package io.github.nsg4j.graph;

import java.lang.foreign.MemorySegment;

/**
 * The vectors as they were given, in the order of the rows. Bits, which walks read, are in the order of the nodes.
 *
 * @param onDemand whether they are expected to be on the disk and not in memory
 */
public record StoredRows(MemorySegment memory, Encoding encoding, boolean onDemand) {
    public static final StoredRows NONE = floats(MemorySegment.NULL);

    public static StoredRows floats(MemorySegment memory) {
        return new StoredRows(memory, Encoding.FLOAT32, false);
    }

    public boolean byNode() {
        return encoding == Encoding.BIT;
    }
}
