package io.github.nsg4j.io.arrays;

import com.ning.compress.lzf.LZFException;
import com.ning.compress.lzf.impl.VanillaChunkDecoder;
import io.jhdf.exceptions.HdfFilterException;
import io.jhdf.filter.Filter;
import io.jhdf.filter.FilterManager;
import io.jhdf.filter.FletcherChecksumFilter;
import io.jhdf.filter.LzfFilter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/** Replacements for two of jHDF's chunk filters. */
final class Hdf5Filters {
    private static final List<Filter> FILTERS = List.of(new QuietLzf(), new CheckedFletcher());

    private Hdf5Filters() {}

    static synchronized void install() {
        FILTERS.forEach(FilterManager::addFilter);
    }

    /** jHDF's own loads a class that uses {@code sun.misc.Unsafe}, which makes the JVM print a warning. */
    private static final class QuietLzf extends LzfFilter {
        @Override
        public byte[] decode(byte[] stored, int[] parameters) {
            // h5py stores a chunk that would not shrink as it is.
            if (stored.length == parameters[2]) {
                return stored;
            }
            byte[] chunk = new byte[parameters[2]];
            try {
                new VanillaChunkDecoder().decodeChunk(stored, 0, chunk, 0, chunk.length);
            } catch (LZFException e) {
                throw new HdfFilterException("LZF decoding failed", e);
            }
            return chunk;
        }
    }

    /** jHDF's own neither checks the sum nor removes it, and the four spare bytes scramble a shuffled chunk. */
    private static final class CheckedFletcher extends FletcherChecksumFilter {
        private static final int MODULUS = 65_535;

        @Override
        public byte[] decode(byte[] stored, int[] parameters) {
            int length = stored.length - 4;
            long low = 0;
            long high = 0;
            for (int i = 0; i < length; i += 2) {
                low += (stored[i] & 0xFF) << 8 | (i + 1 < length ? stored[i + 1] & 0xFF : 0);
                high += low;
                if ((i & 0xFFFF) == 0) {
                    low %= MODULUS;
                    high %= MODULUS;
                }
            }
            ByteBuffer sums = ByteBuffer.wrap(stored, length, 4).order(ByteOrder.LITTLE_ENDIAN);
            if (sums.getChar() % MODULUS != low % MODULUS || sums.getChar() % MODULUS != high % MODULUS) {
                throw new HdfFilterException("a chunk's checksum does not match");
            }
            return Arrays.copyOf(stored, length);
        }
    }
}
