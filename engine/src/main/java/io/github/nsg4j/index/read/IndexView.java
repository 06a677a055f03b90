package io.github.nsg4j.index.read;

import io.github.nsg4j.index.commit.Commit;
import io.github.nsg4j.index.commit.SegmentView;
import io.github.nsg4j.index.segment.Bytes;
import io.github.nsg4j.index.segment.Keys;
import io.github.nsg4j.index.segment.RefCounted;
import io.github.nsg4j.index.segment.Schema;
import io.github.nsg4j.index.segment.Segment;
import io.github.nsg4j.store.Folder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What a reader sees: one commit of each shard. Look-ups answer from the first shard that has the id or key. */
public final class IndexView extends RefCounted {
    final List<Commit> shards;

    /** The parts of all shards, largest first, and the shard of each. */
    final SegmentView[] parts;

    final int[] shardOfPart;

    private IndexView(List<Commit> shards) {
        this.shards = shards;
        int count = 0;
        for (Commit shard : shards) {
            count += shard.parts.length;
            shard.retain();
        }
        parts = new SegmentView[count];
        shardOfPart = new int[count];
        count = 0;
        for (int shard = 0; shard < shards.size(); shard++) {
            for (SegmentView part : shards.get(shard).parts) {
                int at = count++;
                for (; at > 0 && parts[at - 1].segment.rows() < part.segment.rows(); at--) {
                    parts[at] = parts[at - 1];
                    shardOfPart[at] = shardOfPart[at - 1];
                }
                parts[at] = part;
                shardOfPart[at] = shard;
            }
        }
    }

    /** The newest commit of each folder. */
    public static IndexView open(List<Path> folders) throws IOException {
        if (folders.isEmpty()) {
            throw new IllegalArgumentException("there must be at least one index folder");
        }
        return Objects.requireNonNull(load(folders, List.of()));
    }

    /** Whether something has been committed in this folder. */
    public static boolean exists(Path folder) {
        return Files.isRegularFile(folder.resolve(Folder.MANIFEST));
    }

    /** A view of the newest commits, or null if this is one. */
    public @Nullable IndexView newer(boolean preloading) throws IOException {
        List<Path> folders = new ArrayList<>();
        for (Commit shard : shards) {
            folders.add(shard.folder);
        }
        IndexView newer = load(folders, shards);
        if (newer != null && preloading) {
            try {
                newer.preload(this);
            } catch (RuntimeException e) {
                newer.release();
                throw e;
            }
        }
        return newer;
    }

    /** A view of one shard. */
    public IndexView shard(int shard) {
        return new IndexView(List.of(shards.get(shard)));
    }

    /** The dimension and metric. */
    public Schema schema() {
        return shards.getFirst().schema();
    }

    /** The rows that are not deleted. */
    public long size() {
        long rows = 0;
        for (Commit shard : shards) {
            rows += shard.liveRows();
        }
        return rows;
    }

    /** Whether a row has this id. */
    public boolean contains(long id) {
        return locate(id) != null;
    }

    /** The vector as it was given. */
    public float[] vector(long id) {
        Row row = locate(id);
        if (row == null) {
            throw new NoSuchElementException("the index has no id " + id);
        }
        return row.segment.vector(row.number, new float[schema().dimension()]);
    }

    /** The payload, empty if there is none. */
    public byte[] payload(long id) {
        Row row = locate(id);
        return row == null ? Bytes.NONE : row.segment.payload(row.number);
    }

    /** The key of the row with this id. */
    public Optional<String> key(long id) {
        Row row = locate(id);
        byte[] key = row == null ? Bytes.NONE : row.segment.key(row.number);
        return key.length == 0 ? Optional.empty() : Optional.of(Keys.decode(key));
    }

    /** The id of the row with this key. */
    public OptionalLong id(String key) {
        byte[] wanted = Keys.encode(key);
        for (Commit shard : shards) {
            OptionalLong id = shard.id(wanted);
            if (id.isPresent()) {
                return id;
            }
        }
        return OptionalLong.empty();
    }

    /** Brings in the segments that another view lacks. Reading them, unlike asking the system to, gives huge pages. */
    public void preload(@Nullable IndexView loaded) {
        for (SegmentView part : parts) {
            if (loaded == null || Arrays.stream(loaded.parts).noneMatch(old -> old.segment == part.segment)) {
                part.segment.verifyChecksums(false);
            }
        }
    }

    @Override
    protected void dispose() {
        releaseAll(shards);
    }

    private @Nullable Row locate(long id) {
        for (Commit shard : shards) {
            for (SegmentView part : shard.parts) {
                int row = part.ifLive(part.segment.ids.row(id));
                if (row >= 0) {
                    return new Row(part.segment, row);
                }
            }
        }
        return null;
    }

    private static @Nullable IndexView load(List<Path> folders, List<Commit> earlier) throws IOException {
        List<Commit> shards = new ArrayList<>();
        try {
            for (Path folder : folders) {
                shards.add(
                        Commit.newest(folder, folders.size(), earlier.isEmpty() ? null : earlier.get(shards.size())));
                requireAlike(shards.getFirst(), shards.getLast());
            }
            return shards.equals(earlier) ? null : new IndexView(shards);
        } finally {
            releaseAll(shards);
        }
    }

    private static void requireAlike(Commit first, Commit other) {
        Schema a = first.schema();
        Schema b = other.schema();
        if (a.dimension() != b.dimension() || a.metric() != b.metric()) {
            throw new IllegalArgumentException("shards must have the same dimension and metric, but " + first.folder
                    + " has " + a.dimension() + " and " + a.metric() + " while " + other.folder + " has "
                    + b.dimension() + " and " + b.metric());
        }
    }

    private static void releaseAll(List<Commit> commits) {
        for (Commit commit : commits) {
            commit.release();
        }
    }

    private record Row(Segment segment, int number) {}
}
