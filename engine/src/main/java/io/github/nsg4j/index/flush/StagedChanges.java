package io.github.nsg4j.index.flush;

import io.github.nsg4j.store.BlobSpool;
import io.github.nsg4j.store.Spool;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/** Changes in the order they were made, held off the heap until a {@link ResolvedChanges} makes sense of them. */
public final class StagedChanges implements Closeable {
    final Spool vectors;
    final Spool ids;
    final BlobSpool keys;
    final BlobSpool payloads;
    final BlobSpool attributes;

    /** For each deletion: the id (8) | the rows added before it (8). */
    final Spool deletions;

    private int rows;
    private long largestId = Long.MIN_VALUE;
    private boolean ascending = true;

    public StagedChanges(Path folder) {
        vectors = new Spool(folder);
        ids = new Spool(folder);
        keys = new BlobSpool(folder);
        payloads = new BlobSpool(folder);
        attributes = new BlobSpool(folder);
        deletions = new Spool(folder);
    }

    public void add(long id, float[] vector, byte[] key, byte[] payload, byte[] attributeRecord) throws IOException {
        vectors.append(vector);
        ids.appendLong(id);
        keys.add(key);
        payloads.add(payload);
        attributes.add(attributeRecord);
        ascending &= rows == 0 || id > largestId;
        largestId = Math.max(largestId, id);
        rows++;
    }

    public void delete(long id) throws IOException {
        deletions.appendLong(id);
        deletions.appendLong(rows);
    }

    public int rows() {
        return rows;
    }

    public int deletionCount() {
        return (int) (deletions.size() / (2 * Long.BYTES));
    }

    /** Whether each id was larger than the one before. */
    public boolean ascending() {
        return ascending;
    }

    @Override
    public void close() throws IOException {
        try (vectors;
                ids;
                keys;
                payloads;
                attributes) {
            deletions.close();
        }
    }
}
