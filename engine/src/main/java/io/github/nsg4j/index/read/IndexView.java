package io.github.nsg4j.index.read;

import io.github.nsg4j.AttributeType;
import io.github.nsg4j.attribute.AttributeSchema;
import io.github.nsg4j.index.commit.Commit;
import io.github.nsg4j.index.commit.SegmentView;
import io.github.nsg4j.index.segment.Keys;
import io.github.nsg4j.index.segment.RefCounted;
import io.github.nsg4j.index.segment.Schema;
import io.github.nsg4j.index.select.Selection;
import io.github.nsg4j.store.Folder;
import io.github.nsg4j.store.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What a reader sees: one commit of each shard. Look-ups answer from the first shard that has the id or key. */
public final class IndexView extends RefCounted {
    public final List<Commit> shards;

    /** The parts of all shards, largest first, and the shard of each. */
    public final SegmentView[] parts;

    public final int[] shardOfPart;

    /** Each shard's attributes. */
    public final List<AttributeSchema> attributes = new ArrayList<>();

    /** The bytes of memory that each shard may count on. */
    private final long shardMemory;

    private IndexView(List<Commit> shards, long shardMemory) {
        this.shardMemory = shardMemory;
        this.shards = shards;
        int count = 0;
        for (Commit shard : shards) {
            count += shard.parts.length;
            attributes.add(shard.attributes());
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

    /** The newest commit of each folder, within this many bytes of memory in all. */
    public static IndexView open(List<Path> folders, long memory) throws IOException {
        if (folders.isEmpty()) {
            throw new IllegalArgumentException("there must be at least one index folder");
        }
        if (memory < 1) {
            throw new IllegalArgumentException("memory must be a positive number of bytes, not " + memory);
        }
        // Shards are taken to be of about the same size.
        long shardMemory = Math.min(memory, Machine.memory()) / folders.size();
        return Objects.requireNonNull(load(folders, shardMemory, List.of()));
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
        IndexView newer = load(folders, shardMemory, shards);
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
        return new IndexView(List.of(shards.get(shard)), shardMemory);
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

    /** The row with this id, or null. */
    public @Nullable StoredRow row(long id) {
        StoredRow row = null;
        for (int shard = 0; row == null && shard < shards.size(); shard++) {
            row = row(shard, id);
        }
        return row;
    }

    /** The row with this id in one shard, or null. */
    public @Nullable StoredRow row(int shard, long id) {
        for (SegmentView part : shards.get(shard).parts) {
            int row = part.ifLive(part.segment.ids.row(id));
            if (row >= 0) {
                return new StoredRow(shard, shards.get(shard).manifest.header, part.segment, row);
            }
        }
        return null;
    }

    /** The row with this id, which must be there. */
    public StoredRow existingRow(long id) {
        StoredRow row = row(id);
        if (row == null) {
            throw new NoSuchElementException("the index has no id " + id);
        }
        return row;
    }

    /** The row with this key, which must be there. */
    public StoredRow existingRow(String key) {
        byte[] wanted = Keys.encode(key);
        for (int shard = 0; shard < shards.size(); shard++) {
            OptionalLong id = shards.get(shard).id(wanted);
            if (id.isPresent()) {
                return Objects.requireNonNull(row(shard, id.getAsLong()));
            }
        }
        throw new NoSuchElementException("the index has no key \"" + key + '"');
    }

    /** The sum of the shards' generations. */
    public long generation() {
        return shards.stream().mapToLong(shard -> shard.manifest.generation).sum();
    }

    /** The attributes of all shards. Where they disagree on a type, the first has its way. */
    public Map<String, AttributeType> attributeTypes() {
        Map<String, AttributeType> types = new LinkedHashMap<>();
        attributes.forEach(schema -> schema.types().forEach(types::putIfAbsent));
        return Collections.unmodifiableMap(types);
    }

    /** How many rows are selected. */
    public long count(Selection selection) {
        check(selection);
        long count = 0;
        for (int i = 0; i < parts.length; i++) {
            count += selection.in(parts[i], attributesOf(i)).count();
        }
        return count;
    }

    /** Refuses a selection that does not fit the attributes. An index without rows has nothing to misjudge. */
    public void check(Selection selection) {
        if (parts.length > 0) {
            selection.check(attributes);
        }
    }

    /** Likewise refuses the name of an attribute that no shard has. */
    public void requireAttribute(String name) {
        if (parts.length > 0) {
            AttributeSchema.requireKnown(name, attributes);
        }
    }

    public AttributeSchema attributesOf(int part) {
        return attributes.get(shardOfPart[part]);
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
                part.segment.preload();
            }
        }
    }

    @Override
    protected void dispose() {
        releaseAll(shards);
    }

    private static @Nullable IndexView load(List<Path> folders, long shardMemory, List<Commit> earlier)
            throws IOException {
        List<Commit> shards = new ArrayList<>();
        try {
            for (Path folder : folders) {
                shards.add(Commit.newest(folder, shardMemory, earlier.isEmpty() ? null : earlier.get(shards.size())));
                requireAlike(shards.getFirst(), shards.getLast());
            }
            return shards.equals(earlier) ? null : new IndexView(shards, shardMemory);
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
}
