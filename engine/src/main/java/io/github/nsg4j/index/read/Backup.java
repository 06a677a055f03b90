package io.github.nsg4j.index.read;

import io.github.nsg4j.index.commit.Commit;
import io.github.nsg4j.index.commit.Deletions;
import io.github.nsg4j.index.commit.Manifest;
import io.github.nsg4j.index.commit.PendingFiles;
import io.github.nsg4j.index.commit.SegmentView;
import io.github.nsg4j.index.segment.Corruption;
import io.github.nsg4j.index.segment.Interrupts;
import io.github.nsg4j.index.segment.RowSet;
import io.github.nsg4j.store.CorruptFileException;
import io.github.nsg4j.store.FileRef;
import io.github.nsg4j.store.Folder;
import io.github.nsg4j.store.SectionFile;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Copies one commit to another folder from the open files, so it does not matter what the writer does meanwhile. */
public final class Backup {
    private Backup() {}

    /** The target becomes an index only when the whole copy is durable. */
    public static void write(IndexView view, Path target) throws IOException {
        if (view.shards.size() != 1) {
            throw new IllegalStateException("a backup is of one folder: take a snapshot of each shard");
        }
        Commit source = view.shards.getFirst();
        try (Folder folder = Folder.lock(target)) {
            folder.startEmpty();
            AtomicLong nextFile = new AtomicLong(source.manifest.nextFile);
            try (PendingFiles pending = new PendingFiles(folder, nextFile)) {
                List<Manifest.Entry> entries = new ArrayList<>();
                for (SegmentView part : source.parts) {
                    part.segment.file.copyTo(target.resolve(part.entry.file.name()));
                    int[] deleted = part.deleted.since(RowSet.empty(part.segment.rows()));
                    entries.add(new Manifest.Entry(
                            part.entry.file, Deletions.NONE.plus(deleted, pending), part.entry.calibration));
                }
                Manifest.Header header = copyQueries(source, target);
                new Manifest(source.manifest.generation, nextFile.get(), header, entries).prepare(folder);
                pending.handOver();
                folder.publish();
            }
        } catch (CorruptFileException e) {
            throw Corruption.of(e);
        } catch (IOException e) {
            throw Interrupts.translate(e);
        }
    }

    /** Readers do not hold the queries open. If a later recalibration has dropped them, the copy goes without. */
    private static Manifest.Header copyQueries(Commit source, Path target) throws IOException {
        Manifest.Header header = source.manifest.header;
        for (FileRef queries : header.queries) {
            try (SectionFile file = queries.open(source.folder, false)) {
                file.copyTo(target.resolve(queries.name()));
            } catch (NoSuchFileException dropped) {
                return new Manifest.Header(
                        header.schema, header.largestId, header.settings, List.of(), header.attributes);
            }
        }
        return header;
    }
}
