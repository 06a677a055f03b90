package io.github.nsg4j.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** How a manifest names a file and pins its content: kind (1 byte) | number (8) | length (8) | checksum (4). */
public record FileRef(Kind kind, long number, long size, int checksum) {
    /** The length of an encoded reference. */
    public static final int BYTES = 21;

    /** What a numbered file holds. */
    public enum Kind {
        /** Rows and their graph. */
        SEGMENT('s', ".seg"),
        /** Rows deleted from one segment. */
        DELETIONS('d', ".del"),
        /** Queries to calibrate searches on. */
        QUERIES('q', ".qry");

        private final char code;
        private final String suffix;

        Kind(char code, String suffix) {
            this.code = code;
            this.suffix = suffix;
        }

        /** The name of the file of this kind and number. */
        public String fileName(long number) {
            // The + operator would link method handles, which takes a cold JVM longer than the rest of an open.
            return Folder.PREFIX.concat(Long.toString(number)).concat(suffix);
        }
    }

    /** Decodes a reference. */
    public static FileRef read(ByteBuffer in) {
        byte code = in.get();
        for (Kind kind : Kind.values()) {
            if (kind.code == code) {
                return new FileRef(kind, in.getLong(), in.getLong(), in.getInt());
            }
        }
        throw new IllegalArgumentException("unknown kind of file: " + code);
    }

    /** Encodes this reference. */
    public void write(ByteBuffer out) {
        out.put((byte) kind.code).putLong(number).putLong(size).putInt(checksum);
    }

    /** The file's name in its folder. */
    public String name() {
        return kind.fileName(number);
    }

    /** Opens the file, and refuses any other than the one this reference was made from. */
    public SectionFile open(Path folder, boolean largerThanMemory) throws IOException {
        SectionFile file = SectionFile.open(folder.resolve(name()), largerThanMemory);
        if (file.size() != size || file.checksum() != checksum) {
            file.close();
            throw new CorruptFileException(file.path(), "its length or checksum is not the one in the manifest");
        }
        return file;
    }
}
