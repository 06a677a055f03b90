package io.github.nsg4j.index.write;

import io.github.nsg4j.index.commit.Commit;
import io.github.nsg4j.index.commit.CommitPublisher;
import io.github.nsg4j.store.BytesTable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Which id each key has, uncommitted changes included. A key keeps its id until its row is deleted or is replaced by
 * id. That id then never has a key again, since a new key takes an id that has never been used.
 */
final class KeyIds implements AutoCloseable {
    private final CommitPublisher publisher;
    private final boolean seesCommitted;

    /** The keys that were given an id since the last commit. */
    private @Nullable BytesTable assigned;

    /** The ids that have lost their key since then, if they had one. */
    private @Nullable BytesTable released;

    /** After a deletion of everything, the committed rows do not count. */
    KeyIds(CommitPublisher publisher, boolean withCommitted) {
        this.publisher = publisher;
        this.seesCommitted = withCommitted && publisher.read(Commit::hasKeys);
    }

    OptionalLong idOf(byte[] key) {
        OptionalLong id = assigned == null ? OptionalLong.empty() : assigned.get(key);
        if (id.isEmpty() && seesCommitted) {
            id = publisher.read(commit -> commit.id(key));
        }
        boolean lost = id.isPresent()
                && released != null
                && released.get(bytesOf(id.getAsLong())).isPresent();
        return lost ? OptionalLong.empty() : id;
    }

    void assign(byte[] key, long unusedId) throws IOException {
        if (assigned == null) {
            assigned = new BytesTable(publisher.folder());
        }
        assigned.put(key, unusedId);
    }

    /** Parts an id that has been used from its key. */
    void release(long id) throws IOException {
        if (!seesCommitted && assigned == null) {
            return;
        }
        if (released == null) {
            released = new BytesTable(publisher.folder());
        }
        released.put(bytesOf(id), 0);
    }

    @Override
    public void close() {
        if (assigned != null) {
            assigned.close();
        }
        if (released != null) {
            released.close();
        }
    }

    private static byte[] bytesOf(long id) {
        return ByteBuffer.allocate(Long.BYTES).putLong(id).array();
    }
}
