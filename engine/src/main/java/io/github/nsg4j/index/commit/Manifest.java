package io.github.nsg4j.index.commit;

import io.github.nsg4j.Metric;
import io.github.nsg4j.attribute.AttributeSchema;
import io.github.nsg4j.index.segment.Corruption;
import io.github.nsg4j.index.segment.Schema;
import io.github.nsg4j.store.Bytes;
import io.github.nsg4j.store.CorruptFileException;
import io.github.nsg4j.store.FileRef;
import io.github.nsg4j.store.Folder;
import io.github.nsg4j.store.SectionFile;
import io.github.nsg4j.store.SectionWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * The list of files that make up one commit. Its one section holds:
 *
 * <pre>
 * generation (8) | next file number (8) | largest id ever used (8) | dimension (4) | metric (1)
 * length of the build settings (4) | build settings
 * number of query files, 0 or 1 (4) | their references
 * number of segments (4), and for each, largest first:
 *   reference | deleted rows in all (4) | number of deltas (4) | their references
 *   number of recently deleted rows (4) | those rows (4 each) | length of the calibration (4) | calibration
 * the {@link AttributeSchema}, unless there is no attribute
 * </pre>
 */
public final class Manifest {
    private static final String SECTION = "manifest";

    /** The fixed-size fields above that stand before the segments, and those of each segment but its reference. */
    private static final int FIXED_BYTES = 3 * Long.BYTES + 4 * Integer.BYTES + 1;

    private static final int FIXED_ENTRY_BYTES = 4 * Integer.BYTES;

    private static final List<Metric> METRICS = List.of(Metric.L2, Metric.COSINE, Metric.DOT, Metric.HAMMING);

    public final long generation;
    public final long nextFile;
    public final Header header;
    public final List<Entry> entries;

    /** What holds for the whole index. */
    public static final class Header {
        public final Schema schema;
        public final long largestId;
        public final byte[] settings;
        public final List<FileRef> queries;
        public final AttributeSchema attributes;

        public Header(
                Schema schema, long largestId, byte[] settings, List<FileRef> queries, AttributeSchema attributes) {
            this.schema = schema;
            this.largestId = largestId;
            this.settings = settings;
            this.queries = queries;
            this.attributes = attributes;
        }
    }

    /** One segment. */
    public static final class Entry {
        public final FileRef file;
        final Deletions deletions;
        public final byte[] calibration;

        public Entry(FileRef file, Deletions deletions, byte[] calibration) {
            this.file = file;
            this.deletions = deletions;
            this.calibration = calibration;
        }
    }

    public Manifest(long generation, long nextFile, Header header, List<Entry> entries) {
        this.generation = generation;
        this.nextFile = nextFile;
        this.header = header;
        this.entries = entries;
    }

    public static Manifest read(Path folder) throws IOException {
        Path path = folder.resolve(Folder.MANIFEST);
        requireIn(folder);
        try (SectionFile file = SectionFile.open(path)) {
            file.verify();
            return decode(file.checkedBuffer(SECTION));
        } catch (CorruptFileException e) {
            throw Corruption.of(e);
        }
    }

    public static void requireIn(Path folder) throws NoSuchFileException {
        boolean isFolder = Files.isDirectory(folder);
        if (!isFolder || Files.notExists(folder.resolve(Folder.MANIFEST))) {
            String reason = isFolder ? "no index in this folder: it has no " + Folder.MANIFEST : "no such index folder";
            throw new NoSuchFileException(folder.toString(), null, reason);
        }
    }

    public void prepare(Folder folder) throws IOException {
        folder.prepare(SECTION, encode());
    }

    public List<FileRef> files() {
        List<FileRef> files = new ArrayList<>(header.queries);
        for (Entry entry : entries) {
            files.add(entry.file);
            files.addAll(entry.deletions.deltas);
        }
        return files;
    }

    public Set<String> fileNames() {
        Set<String> names = new HashSet<>();
        for (FileRef file : files()) {
            names.add(file.name());
        }
        return names;
    }

    /** The size of the listed files. */
    public long bytes() {
        long bytes = 0;
        for (FileRef file : files()) {
            bytes += file.size();
        }
        return bytes;
    }

    /** The size of the manifest's own file. */
    public long ownBytes() {
        return SectionWriter.sizeOfFileHolding(encode().length);
    }

    boolean sameAs(Manifest other) {
        return generation == other.generation && Arrays.equals(encode(), other.encode());
    }

    private byte[] encode() {
        byte[] attributes = header.attributes.toBytes();
        int length = FIXED_BYTES + attributes.length + header.settings.length + files().size() * FileRef.BYTES;
        for (Entry entry : entries) {
            length += FIXED_ENTRY_BYTES + entry.deletions.recent.length * Integer.BYTES + entry.calibration.length;
        }
        byte[] bytes = new byte[length];
        ByteBuffer out = Bytes.wrap(bytes);
        out.putLong(generation).putLong(nextFile).putLong(header.largestId);
        out.putInt(header.schema.dimension()).put((byte) METRICS.indexOf(header.schema.metric()));
        out.putInt(header.settings.length).put(header.settings);
        writeFiles(header.queries, out);
        out.putInt(entries.size());
        for (Entry entry : entries) {
            entry.file.write(out);
            out.putInt(entry.deletions.count);
            writeFiles(entry.deletions.deltas, out);
            out.putInt(entry.deletions.recent.length);
            for (int row : entry.deletions.recent) {
                out.putInt(row);
            }
            out.putInt(entry.calibration.length).put(entry.calibration);
        }
        out.put(attributes);
        return bytes;
    }

    private static Manifest decode(ByteBuffer in) {
        long generation = in.getLong();
        long nextFile = in.getLong();
        long largestId = in.getLong();
        Schema schema = new Schema(in.getInt(), METRICS.get(in.get()));
        byte[] settings = readBytes(in);
        List<FileRef> queries = readFiles(in);
        List<Entry> entries = new ArrayList<>();
        for (int left = readLength(in); left > 0; left--) {
            FileRef file = FileRef.read(in);
            int deleted = in.getInt();
            List<FileRef> deltas = readFiles(in);
            int[] recent = new int[readLength(in)];
            for (int i = 0; i < recent.length; i++) {
                recent[i] = in.getInt();
            }
            entries.add(new Entry(file, new Deletions(deleted, deltas, recent), readBytes(in)));
        }
        AttributeSchema attributes = in.hasRemaining() ? AttributeSchema.read(in) : AttributeSchema.EMPTY;
        return new Manifest(
                generation, nextFile, new Header(schema, largestId, settings, queries, attributes), entries);
    }

    private static void writeFiles(List<FileRef> files, ByteBuffer out) {
        out.putInt(files.size());
        for (FileRef file : files) {
            file.write(out);
        }
    }

    private static List<FileRef> readFiles(ByteBuffer in) {
        List<FileRef> files = new ArrayList<>();
        for (int left = readLength(in); left > 0; left--) {
            files.add(FileRef.read(in));
        }
        return files;
    }

    private static byte[] readBytes(ByteBuffer in) {
        byte[] bytes = new byte[readLength(in)];
        in.get(bytes);
        return bytes;
    }

    private static int readLength(ByteBuffer in) {
        return Objects.checkIndex(in.getInt(), in.remaining() + 1);
    }
}
