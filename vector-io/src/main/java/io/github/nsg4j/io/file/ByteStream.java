package io.github.nsg4j.io.file;

import io.github.nsg4j.io.BadInputException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** The bytes of a file or pipe, unpacked if its name ends in {@code .gz}. Damage is reported under the file's name. */
public final class ByteStream extends InputStream {
    private static final int BUFFER_BYTES = 1 << 16;

    private final String name;
    private final InputStream packed;
    private @Nullable InputStream unpacked;

    private ByteStream(String name, InputStream packed) {
        this.name = name;
        this.packed = packed;
    }

    public static InputStream open(Path file) throws IOException {
        InputStream bytes = Files.newInputStream(file);
        return Format.isGzipped(file) ? new ByteStream(file.toString(), bytes) : bytes;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        try {
            if (unpacked == null) {
                unpacked = new GZIPInputStream(packed, BUFFER_BYTES);
            }
            return unpacked.read(into, offset, length);
        } catch (EOFException e) {
            throw new BadInputException(name, "the gzip data is cut short", e);
        } catch (ZipException e) {
            throw BadInputException.damaged(name, "gzip", e);
        }
    }

    @Override
    public void close() throws IOException {
        (unpacked == null ? packed : unpacked).close();
    }
}
