package io.github.nsg4j.index.segment;

import io.github.nsg4j.CorruptIndexException;
import io.github.nsg4j.store.CorruptFileException;
import io.github.nsg4j.store.FileRef;
import io.github.nsg4j.store.SectionFile;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Turns whatever damaged bytes caused into an exception that names their file. */
public final class Corruption {
    private Corruption() {}

    public static CorruptIndexException in(Path file, Throwable cause) {
        if (cause instanceof CorruptIndexException known) {
            return known;
        }
        if (cause instanceof CorruptFileException found) {
            return new CorruptIndexException(found.file(), found.reason(), found);
        }
        return new CorruptIndexException(file, cause.toString(), cause);
    }

    public static CorruptIndexException missing(Path folder, NoSuchFileException e) {
        Path file = folder.getFileSystem().getPath(String.valueOf(e.getFile()));
        return new CorruptIndexException(file, "the manifest lists it, but it is missing", e);
    }

    /** Opens a file that is read whole, and checks all of it. */
    public static SectionFile openVerified(Path folder, FileRef reference) throws IOException {
        SectionFile file = null;
        try {
            file = reference.open(folder, false);
            file.verify();
            return file;
        } catch (CorruptFileException e) {
            if (file != null) {
                file.close();
            }
            throw in(folder, e);
        }
    }
}
