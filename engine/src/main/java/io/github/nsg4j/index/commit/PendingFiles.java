package io.github.nsg4j.index.commit;

import io.github.nsg4j.index.segment.Segment;
import io.github.nsg4j.store.FileRef;
import io.github.nsg4j.store.Folder;
import io.github.nsg4j.store.SectionWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** The new files of a commit or merge in the making. Closing deletes them, unless a manifest may list them. */
public final class PendingFiles implements AutoCloseable {
    private final Folder folder;
    private final AtomicLong nextFile;
    private final List<String> written = new ArrayList<>();
    private final List<Segment> opened = new ArrayList<>();
    private long bytes;

    /** The sections of a file. */
    @FunctionalInterface
    public interface Content {
        void writeTo(SectionWriter out) throws IOException;
    }

    public PendingFiles(Folder folder, AtomicLong nextFile) {
        this.folder = folder;
        this.nextFile = nextFile;
    }

    public Path folder() {
        return folder.path();
    }

    /** Writes and syncs a file. */
    public FileRef write(FileRef.Kind kind, Content content) throws IOException {
        long number = nextFile.getAndIncrement();
        written.add(kind.fileName(number));
        try (SectionWriter out = SectionWriter.create(folder().resolve(written.getLast()))) {
            content.writeTo(out);
            out.finish();
            FileRef file = out.reference(kind, number);
            bytes += file.size();
            return file;
        }
    }

    /** The size of all the files written. */
    public long bytes() {
        return bytes;
    }

    /** Opens a segment for as long as these files are pending, or a commit lists it. */
    public Segment open(FileRef file) throws IOException {
        opened.add(Segment.open(folder(), file, file.size()));
        return opened.getLast();
    }

    /** Gives up the files, just before they are published. */
    public List<String> handOver() {
        List<String> names = List.copyOf(written);
        written.clear();
        return names;
    }

    @Override
    public void close() {
        opened.forEach(Segment::release);
        written.forEach(folder::discard);
    }
}
