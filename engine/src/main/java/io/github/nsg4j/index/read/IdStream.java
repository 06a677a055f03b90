package io.github.nsg4j.index.read;

import io.github.nsg4j.index.commit.Commit;
import io.github.nsg4j.index.commit.IdCursor;
import io.github.nsg4j.index.select.Selection;
import java.lang.ref.Cleaner;
import java.util.List;
import java.util.Spliterators;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** The ids of one view, shard by shard and ascending. It lets go of the view when exhausted, closed or abandoned. */
final class IdStream extends Spliterators.AbstractLongSpliterator {
    private static final Cleaner CLEANER = Cleaner.create();
    private static final int BATCH = 1024;

    private final ReferenceManager<IndexView> snapshot;
    private final @Nullable Selection selection;
    private final Cleaner.Cleanable release;
    private final long[] batch = new long[BATCH];
    private IdCursor cursor = new IdCursor(List.of());
    private int nextShard;
    private int position;
    private int filled;
    private boolean exhausted;

    private IdStream(ReferenceManager<IndexView> snapshot, @Nullable Selection selection, Runnable letGo) {
        // With a known size, count() would never come here, and so never let go.
        super(Long.MAX_VALUE, ORDERED | IMMUTABLE | NONNULL);
        this.snapshot = snapshot;
        this.selection = selection;
        this.release = CLEANER.register(this, letGo);
    }

    static LongStream of(ReferenceManager<IndexView> snapshot, @Nullable Selection selection, Runnable letGo) {
        IdStream ids = new IdStream(snapshot, selection, letGo);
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
                    cursor = cursorOver(shards.get(nextShard++));
                } else {
                    exhausted = true;
                }
            }
        }
        if (exhausted) {
            release.clean();
        }
    }

    private IdCursor cursorOver(Commit shard) {
        Selection only = selection;
        return only == null
                ? new IdCursor(List.of(shard.parts))
                : new IdCursor(List.of(shard.parts), part -> only.in(part, shard.attributes())::contains);
    }
}
