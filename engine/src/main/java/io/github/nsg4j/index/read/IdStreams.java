package io.github.nsg4j.index.read;

import io.github.nsg4j.index.select.Selection;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The id streams of one index handle. None keeps its commit open longer than the handle is. */
public final class IdStreams implements AutoCloseable {
    private final Set<ReferenceManager<IndexView>> snapshots = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    /** The ids that the handle sees now: all, or the selected ones. */
    public LongStream open(ReferenceManager<IndexView> current, @Nullable Selection selection) {
        ReferenceManager<IndexView> snapshot = current.fork();
        try (ReaderSlot<IndexView> slot = snapshot.pin()) {
            if (selection != null) {
                slot.value().check(selection);
            }
        } catch (RuntimeException refused) {
            snapshot.close();
            throw refused;
        }
        snapshots.add(snapshot);
        if (closed) {
            close();
        }
        return IdStream.of(snapshot, selection, () -> {
            snapshots.remove(snapshot);
            snapshot.close();
        });
    }

    @Override
    public void close() {
        closed = true;
        for (ReferenceManager<IndexView> snapshot : snapshots) {
            snapshot.close();
        }
    }
}
