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
public final class IdStream extends Spliterators.AbstractLongSpliterator {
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

    private IdStream(ReferenceManager<IndexView> snapshot, long size) {
        super(size, ORDERED | SIZED | IMMUTABLE | NONNULL);
        this.snapshot = snapshot;
        this.release = CLEANER.register(this, snapshot::close);
    }

    /** The ids that the handle sees now. */
    public static LongStream of(ReferenceManager<IndexView> current) {
        ReferenceManager<IndexView> snapshot = current.fork();
        try (ReaderSlot<IndexView> pin = snapshot.pin()) {
            IdStream ids = new IdStream(snapshot, pin.value().size());
            return StreamSupport.longStream(ids, false).onClose(ids.release::clean);
        }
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
