package io.github.nsg4j.index.read;

import io.github.nsg4j.index.commit.Commit;
import io.github.nsg4j.index.commit.IdCursor;
import java.lang.ref.Cleaner;
import java.util.List;
import java.util.Spliterators;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import java.util.stream.StreamSupport;

/** The ids of one view, shard by shard and ascending. It lets go of the view when exhausted, closed or abandoned. */
final class IdStream extends Spliterators.AbstractLongSpliterator {
    private static final Cleaner CLEANER = Cleaner.create();
    private static final int BATCH = 1024;

    private final ReferenceManager<IndexView> snapshot;
    private final Cleaner.Cleanable release;
    private final long[] batch = new long[BATCH];
    private IdCursor cursor = new IdCursor(List.of());
    private int nextShard;
    private int position;
    private int filled;
    private boolean exhausted;

    private IdStream(ReferenceManager<IndexView> snapshot, Runnable letGo) {
        // With a known size, count() would never come here, and so never let go.
        super(Long.MAX_VALUE, ORDERED | IMMUTABLE | NONNULL);
        this.snapshot = snapshot;
        this.release = CLEANER.register(this, letGo);
    }

    static LongStream of(ReferenceManager<IndexView> snapshot, Runnable letGo) {
        IdStream ids = new IdStream(snapshot, letGo);
        return StreamSupport.longStream(ids, false).onClose(ids.release::clean);
    }

    @Override
    public boolean tryAdvance(LongConsumer action) {
        if (position == filled && !exhausted) {
            refill();
        }
        if (position == filled) {
            return false;
        }
        action.accept(batch[position++]);
        return true;
    }

    private void refill() {
        position = 0;
        filled = 0;
        try (ReaderSlot<IndexView> pin = snapshot.pin()) {
            List<Commit> shards = pin.value().shards;
            while (filled < BATCH && !exhausted) {
                if (cursor.next()) {
                    batch[filled++] = cursor.id();
                } else if (nextShard < shards.size()) {
                    cursor = new IdCursor(List.of(shards.get(nextShard++).parts));
                } else {
                    exhausted = true;
                }
            }
        }
        if (exhausted) {
            release.clean();
        }
    }
}
