package io.github.nsg4j.cli.output;

import io.github.nsg4j.cli.output.Answer.Neighbour;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/**
 * Answers as a matrix of ids with a row for each query, padded with -1. Its shape and cell size are known only after
 * the last query, so answers wait in a temporary file: for each a count, then each neighbour's cell.
 */
abstract class MatrixResults implements ResultWriter {
    private static final int PADDING = -1;

    private final OutputStream target;
    private final FileChannel file;
    private final DataOutputStream spool;
    private long queries;
    private int width;

    private MatrixResults(OutputStream target, int leastWidth) throws IOException {
        this.target = target;
        width = leastWidth;
        file = FileChannel.open(
                Files.createTempFile("nsg-results", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        spool = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), 1 << 16));
    }

    abstract void spoolCell(RowName name, DataOutputStream spool) throws IOException;

    abstract void copyCell(DataInputStream spool, DataOutputStream out) throws IOException;

    abstract void pad(DataOutputStream out) throws IOException;

    void startMatrix(long rows, int columns, DataOutputStream out) throws IOException {}

    void startRow(int columns, DataOutputStream out) throws IOException {}

    @Override
    public final void write(Answer answer) throws IOException {
        queries++;
        width = Math.max(width, answer.neighbours().size());
        spool.writeInt(answer.neighbours().size());
        for (Neighbour neighbour : answer.neighbours()) {
            spoolCell(neighbour.name(), spool);
        }
    }

    @Override
    public final void finish() throws IOException {
        spool.flush();
        DataInputStream in =
                new DataInputStream(new BufferedInputStream(Channels.newInputStream(file.position(0)), 1 << 16));
        DataOutputStream out = new DataOutputStream(new BufferedOutputStream(target, 1 << 16));
        startMatrix(queries, width, out);
        for (long query = 0; query < queries; query++) {
            startRow(width, out);
            int found = in.readInt();
            for (int column = 0; column < width; column++) {
                if (column < found) {
                    copyCell(in, out);
                } else {
                    pad(out);
                }
            }
        }
        out.flush();
    }

    @Override
    public final void close() throws IOException {
        file.close();
    }

    private static void writeLittleEndian(int value, DataOutputStream out) throws IOException {
        out.writeInt(Integer.reverseBytes(value));
    }

    private static void writeNpyHeader(String type, long rows, int columns, DataOutputStream out) throws IOException {
        String header = "{'descr': '" + type + "', 'fortran_order': False, 'shape': (" + rows + ", " + columns + "), }";
        // The 10 bytes before it and the header together fill a multiple of 64.
        header += " ".repeat(Math.floorMod(-(10 + header.length() + 1), 64)) + "\n";
        out.write(new byte[] {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0});
        out.writeShort(Short.reverseBytes((short) header.length()));
        out.write(header.getBytes(StandardCharsets.US_ASCII));
    }

    static final class AsIvecs extends MatrixResults {
        AsIvecs(OutputStream target, int leastWidth) throws IOException {
            super(target, leastWidth);
        }

        @Override
        void spoolCell(RowName name, DataOutputStream spool) throws IOException {
            if (name.id() < 0 || name.id() > Integer.MAX_VALUE) {
                throw new IOException("the id " + name.id() + " does not fit in ivecs, which holds 0 to "
                        + Integer.MAX_VALUE + "; write npy, CSV or JSON Lines instead");
            }
            spool.writeInt((int) name.id());
        }

        @Override
        void startRow(int columns, DataOutputStream out) throws IOException {
            writeLittleEndian(columns, out);
        }

        @Override
        void copyCell(DataInputStream spool, DataOutputStream out) throws IOException {
            writeLittleEndian(spool.readInt(), out);
        }

        @Override
        void pad(DataOutputStream out) throws IOException {
            writeLittleEndian(PADDING, out);
        }
    }

    static final class AsNpyIds extends MatrixResults {
        AsNpyIds(OutputStream target, int leastWidth) throws IOException {
            super(target, leastWidth);
        }

        @Override
        void spoolCell(RowName name, DataOutputStream spool) throws IOException {
            if (name.id() == PADDING) {
                throw new IOException("the id -1 cannot be told from npy's padding; write CSV or JSON Lines instead");
            }
            spool.writeLong(name.id());
        }

        @Override
        void startMatrix(long rows, int columns, DataOutputStream out) throws IOException {
            writeNpyHeader("<i8", rows, columns, out);
        }

        @Override
        void copyCell(DataInputStream spool, DataOutputStream out) throws IOException {
            out.writeLong(Long.reverseBytes(spool.readLong()));
        }

        @Override
        void pad(DataOutputStream out) throws IOException {
            out.writeLong(PADDING);
        }
    }

    /** NumPy's fixed-width strings, a code point in each four bytes. Padding is the empty string. */
    static final class AsNpyLabels extends MatrixResults {
        private int longest = 1;

        AsNpyLabels(OutputStream target, int leastWidth) throws IOException {
            super(target, leastWidth);
        }

        @Override
        void spoolCell(RowName name, DataOutputStream spool) throws IOException {
            int[] codePoints = name.text().codePoints().toArray();
            longest = Math.max(longest, codePoints.length);
            spool.writeInt(codePoints.length);
            for (int codePoint : codePoints) {
                spool.writeInt(codePoint);
            }
        }

        @Override
        void startMatrix(long rows, int columns, DataOutputStream out) throws IOException {
            writeNpyHeader("<U" + longest, rows, columns, out);
        }

        @Override
        void copyCell(DataInputStream spool, DataOutputStream out) throws IOException {
            int length = spool.readInt();
            for (int i = 0; i < longest; i++) {
                writeLittleEndian(i < length ? spool.readInt() : 0, out);
            }
        }

        @Override
        void pad(DataOutputStream out) throws IOException {
            out.write(new byte[Integer.BYTES * longest]);
        }
    }
}
