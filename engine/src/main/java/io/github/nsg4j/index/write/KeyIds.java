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
    private final boolean inherits;

    /** The changes that are being committed, which stand between these and the last commit. */
    private @Nullable KeyIds earlier;

    /** The keys that were given an id since the last commit. */
    private @Nullable BytesTable assigned;

    /** The ids that have lost their key since then, if they had one. */
    private @Nullable BytesTable released;

    /** After a deletion of everything, no older rows count. */
    KeyIds(CommitPublisher publisher, @Nullable KeyIds earlier, boolean withOlder) {
        this.publisher = publisher;
        this.earlier = earlier;
        this.inherits = withOlder && (earlier == null ? publisher.read(Commit::hasKeys) : earlier.mayHaveKeys());
    }

    void earlierWasCommitted() {
        earlier = null;
    }

    OptionalLong idOf(byte[] key) {
        OptionalLong id = assigned == null ? OptionalLong.empty() : assigned.get(key);
        if (id.isEmpty() && inherits) {
            id = earlier == null ? publisher.read(commit -> commit.id(key)) : earlier.idOf(key);
        }
        boolean lost = id.isPresent()
                && released != null
                && released.get(bytesOf(id.getAsLong())).isPresent();
        return lost ? OptionalLong.empty() : id;
    }

    void assign(byte[] key, long id) throws IOException {
        if (assigned == null) {
            assigned = new BytesTable(publisher.folder());
        }
        assigned.put(key, id);
    }

    /** Parts an id that has been used from its key. */
    void release(long id) throws IOException {
        if (!mayHaveKeys()) {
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

    private boolean mayHaveKeys() {
        return inherits || assigned != null;
    }

    private static byte[] bytesOf(long id) {
        return ByteBuffer.allocate(Long.BYTES).putLong(id).array();
    }
}
