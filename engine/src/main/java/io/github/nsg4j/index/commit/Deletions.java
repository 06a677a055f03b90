package io.github.nsg4j.index.commit;

import io.github.nsg4j.index.segment.Corruption;
import io.github.nsg4j.index.segment.RowSet;
import io.github.nsg4j.store.Bytes;
import io.github.nsg4j.store.FileRef;
import io.github.nsg4j.store.SectionFile;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * How a segment's deleted rows are stored. The latest few sit in the manifest, where they cost no extra sync. The rest
 * are in delta files, each under half the size of the one before, so there are few and each row is rewritten rarely.
 */
public final class Deletions {
    public static final Deletions NONE = new Deletions(0, List.of(), new int[0]);

    private static final int MOST_RECENT = 256;
    private static final String SECTION = "rows";

    final int count;
    final List<FileRef> deltas;
    final int[] recent;

    Deletions(int count, List<FileRef> deltas, int[] recent) {
        this.count = count;
        this.deltas = deltas;
        this.recent = recent;
    }

    /** These and some more rows, writing a delta if the manifest has no room for them. */
    public Deletions plus(int[] rows, PendingFiles pending) throws IOException {
        int[] unfiled = concat(recent, rows);
        if (unfiled.length <= MOST_RECENT) {
            return new Deletions(count + rows.length, deltas, unfiled);
        }
        List<FileRef> kept = new ArrayList<>(deltas);
        while (!kept.isEmpty() && kept.getLast().size() <= 2L * Integer.BYTES * unfiled.length) {
            unfiled = concat(read(pending.folder(), kept.removeLast()), unfiled);
        }
        MemorySegment delta = MemorySegment.ofArray(unfiled);
        kept.add(pending.write(FileRef.Kind.DELETIONS, out -> {
            out.begin(SECTION);
            out.append(delta);
            out.end();
        }));
        return new Deletions(count + rows.length, List.copyOf(kept), NONE.recent);
    }

    /** Adds these rows to a set that already holds the rows of the known deltas. */
    RowSet addTo(RowSet rows, List<FileRef> known, Path folder) throws IOException {
        RowSet.Builder all = rows.extend();
        for (FileRef delta : deltas) {
            if (!known.contains(delta)) {
                all.addAll(read(folder, delta));
            }
        }
        all.addAll(recent);
        return all.build();
    }

    private static int[] read(Path folder, FileRef delta) throws IOException {
        try (SectionFile file = Corruption.openVerified(folder, delta)) {
            return file.section(SECTION).toArray(Bytes.INT);
        }
    }

    private static int[] concat(int[] first, int[] second) {
        int[] both = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, both, first.length, second.length);
        return both;
    }
}
