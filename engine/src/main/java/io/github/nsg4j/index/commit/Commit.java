package io.github.nsg4j.index.commit;

import io.github.nsg4j.CorruptIndexException;
import io.github.nsg4j.attribute.AttributeSchema;
import io.github.nsg4j.index.segment.Corruption;
import io.github.nsg4j.index.segment.RefCounted;
import io.github.nsg4j.index.segment.Schema;
import io.github.nsg4j.index.segment.Segment;
import io.github.nsg4j.store.FileRef;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One manifest of one folder with its segments open. It is an owner of each of them. */
public final class Commit extends RefCounted {
    public final Path folder;
    public final Manifest manifest;

    /** Largest first. */
    public final SegmentView[] parts;

    public Commit(Path folder, Manifest manifest, List<SegmentView> parts) {
        this.folder = folder;
        this.manifest = manifest;
        this.parts = parts.toArray(new SegmentView[0]);
        for (SegmentView part : parts) {
            part.segment.retain();
        }
    }

    /**
     * The folder's newest commit, sharing what it can with an earlier one; that one itself, retained, if it is still
     * the newest. Readers register nowhere, so a file may vanish under us: then there is a newer manifest.
     *
     * @param memory the bytes that the segments share, each by its size
     */
    public static Commit newest(Path folder, long memory, @Nullable Commit earlier) throws IOException {
        Manifest manifest = Manifest.read(folder);
        if (earlier != null && earlier.manifest.sameAs(manifest)) {
            earlier.retain();
            return earlier;
        }
        List<Segment> opened = new ArrayList<>();
        List<SegmentView> known = new ArrayList<>(earlier == null ? List.of() : Arrays.asList(earlier.parts));
        try {
            while (true) {
                try {
                    return load(folder, manifest, memory, known, opened);
                } catch (NoSuchFileException | CorruptIndexException e) {
                    Manifest newer = Manifest.read(folder);
                    if (newer.sameAs(manifest)) {
                        throw e instanceof NoSuchFileException missing
                                ? Corruption.missing(folder, missing)
                                : (CorruptIndexException) e;
                    }
                    manifest = newer;
                }
            }
        } finally {
            for (Segment segment : opened) {
                segment.release();
            }
        }
    }

    public Schema schema() {
        return manifest.header.schema;
    }

    public AttributeSchema attributes() {
        return manifest.header.attributes;
    }

    public long liveRows() {
        long rows = 0;
        for (SegmentView part : parts) {
            rows += part.liveRows();
        }
        return rows;
    }

    /** The id of the row with this key. */
    public OptionalLong id(byte[] key) {
        for (SegmentView part : parts) {
            int row = part.segment.hasKeys() ? part.ifLive(part.segment.rowOfKey(key)) : -1;
            if (row >= 0) {
                return OptionalLong.of(part.segment.ids.id(row));
            }
        }
        return OptionalLong.empty();
    }

    public boolean hasKeys() {
        for (SegmentView part : parts) {
            if (part.segment.hasKeys()) {
                return true;
            }
        }
        return false;
    }

    /** How this commit sees a segment, or null if it no longer lists it. */
    public @Nullable SegmentView partOf(Segment segment) {
        for (SegmentView part : parts) {
            if (part.segment == segment) {
                return part;
            }
        }
        return null;
    }

    @Override
    protected void dispose() {
        for (SegmentView part : parts) {
            part.segment.release();
        }
    }

    private static Commit load(
            Path folder, Manifest manifest, long memory, List<SegmentView> known, List<Segment> opened)
            throws IOException {
        double fitting = (double) memory / manifest.bytes();
        List<SegmentView> parts = new ArrayList<>();
        for (Manifest.Entry entry : manifest.entries) {
            long share = (long) (fitting * entry.file.size());
            SegmentView part = find(known, entry.file, share);
            if (part == null) {
                opened.add(Segment.open(folder, entry.file, share));
                part = SegmentView.whole(opened.getLast());
                known.add(part);
            }
            parts.add(part.at(entry, folder));
        }
        return new Commit(folder, manifest, parts);
    }

    /** A segment whose share has changed too much is opened anew, as the index has outgrown its memory or come to fit. */
    private static @Nullable SegmentView find(List<SegmentView> parts, FileRef file, long share) {
        for (SegmentView part : parts) {
            // Comparing numbers first spares a first open the linking of a record's equals.
            if (part.entry.file.number() == file.number()
                    && part.entry.file.equals(file)
                    && part.segment.isReadAsSuits(share)) {
                return part;
            }
        }
        return null;
    }
}
