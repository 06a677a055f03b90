package io.github.nsg4j.io.arrays;

import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.file.BinaryFile;
import io.github.nsg4j.io.matrix.NamedArray;
import io.github.nsg4j.io.matrix.NpyArray;
import io.github.nsg4j.io.matrix.Rows;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** NumPy's archive: a zip file with an npy file for each array. */
public final class NpzFile implements ArrayFile {
    private static final String NPY = ".npy";

    private final String name;
    private final ZipFile zip;
    private final Map<String, NamedArray> arrays = new TreeMap<>();

    public NpzFile(Path path) throws IOException {
        BinaryFile.requireRegular(path);
        name = path.toString();
        try {
            zip = new ZipFile(path.toFile());
        } catch (ZipException | EOFException e) {
            throw BadInputException.damaged(name, "npz", e);
        }
        try {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (entry.getName().endsWith(NPY)) {
                    String array = entry.getName().substring(0, entry.getName().length() - NPY.length());
                    arrays.put(array, new NpyArray(name + ", array " + array, new Member(entry)));
                }
            }
        } catch (IOException | RuntimeException e) {
            zip.close();
            throw e instanceof BadInputException bad ? bad : BadInputException.damaged(name, "npz", e);
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Map<String, NamedArray> arrays() {
        return arrays;
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }

    private final class Member implements NpyArray.Source {
        private final ZipEntry entry;

        Member(ZipEntry entry) {
            this.entry = entry;
        }

        @Override
        public long size() {
            return entry.getSize();
        }

        @Override
        public InputStream stream() throws IOException {
            return new CheckedBytes(entry);
        }

        /** A packed array can be read only in order, so one that is stored by columns is unpacked first. */
        @Override
        public BinaryFile file() throws IOException {
            try (InputStream in = stream()) {
                return BinaryFile.temporaryCopy(name, in);
            }
        }

        @Override
        public Rows rows(long start, long rows, int rowBytes, ByteOrder order) throws IOException {
            InputStream in = new BufferedInputStream(stream(), 1 << 16);
            in.readNBytes((int) start);
            ByteBuffer row = ByteBuffer.allocate(rowBytes).order(order);
            // Closing the archive closes the stream.
            return () -> {
                in.readNBytes(row.array(), 0, rowBytes);
                return row.clear();
            };
        }
    }

    /** Exactly the bytes that an entry claims. {@link ZipFile} checks neither their number nor their checksum. */
    private final class CheckedBytes extends InputStream {
        private final ZipEntry entry;
        private final CheckedInputStream in;
        private long left;

        CheckedBytes(ZipEntry entry) throws IOException {
            this.entry = entry;
            in = new CheckedInputStream(zip.getInputStream(entry), new CRC32());
            left = entry.getSize();
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (left == 0) {
                return -1;
            }
            try {
                int count = in.read(into, offset, Math.clamp(left, 0, length));
                if (count < 0 || left < 0) {
                    throw new EOFException("it is cut short");
                }
                left -= count;
                if (left == 0 && in.getChecksum().getValue() != entry.getCrc()) {
                    throw new ZipException("its checksum does not match");
                }
                return count;
            } catch (ZipException | EOFException e) {
                throw BadInputException.damaged(name + ", " + entry.getName(), "npz", e);
            }
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
