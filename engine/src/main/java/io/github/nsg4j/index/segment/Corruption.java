package io.github.nsg4j.index.segment;

import io.github.nsg4j.CorruptIndexException;
import io.github.nsg4j.store.CorruptFileException;
import io.github.nsg4j.store.FileRef;
import io.github.nsg4j.store.SectionFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Tells damage to a file from a fault in the code, and names the damaged file. */
public final class Corruption {
    private Corruption() {}

    public static CorruptIndexException of(CorruptFileException found) {
        return new CorruptIndexException(found.file(), found.reason(), found);
    }

    /**
     * What to throw for a failure while following a file's offsets. Searches check no checksums, so those are checked
     * now: if they hold, the file is not to blame, and the failure stands as it is.
     */
    public static RuntimeException explain(SectionFile file, Throwable failure) {
        if (failure instanceof CorruptFileException found) {
            return of(found);
        }
        if (failure instanceof UncheckedIOException notFromItsBytes) {
            return notFromItsBytes;
        }
        if (failure instanceof Error error) {
            // The JVM's word for a mapping that was cut short, which checksums could not safely read.
            if (!file.isMapped() || !String.valueOf(error.getMessage()).contains("unsafe memory access")) {
                throw error;
            }
            return new CorruptIndexException(file.path(), "it was cut short or cannot be read", error);
        }
        try {
            file.verify();
        } catch (CorruptFileException found) {
            return new CorruptIndexException(found.file(), found.reason(), failure);
        }
        return (RuntimeException) failure;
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
            throw of(e);
        }
    }
}
