package io.github.nsg4j.index.query;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The process's search scratch, shared by all indexes. It keeps a bounded number of searchers, however many indexes
 * are open and however many searches are in flight.
 */
public final class SearcherPool {
    /** Enough that the threads running at one moment rarely meet. A power of two. */
    static final int SIZE =
            Math.max(16, Integer.highestOneBit(4 * Runtime.getRuntime().availableProcessors() - 1));

    private static final AtomicReferenceArray<@Nullable IndexSearcher> KEPT = new AtomicReferenceArray<>(SIZE);

    private SearcherPool() {}

    /** A searcher that is the caller's alone until it is closed. A thread keeps getting the same one if it is free. */
    public static IndexSearcher take() {
        int home = (int) Thread.currentThread().threadId() & (SIZE - 1);
        int place = home;
        for (int i = 0; i < SIZE; i++) {
            IndexSearcher kept = KEPT.get((home + i) & (SIZE - 1));
            if (kept == null) {
                place = (home + i) & (SIZE - 1);
                break;
            } else if (kept.claim()) {
                return kept;
            }
        }
        // With all in use, the new one displaces one whose search is stalled, so later searches find scratch again.
        IndexSearcher fresh = new IndexSearcher();
        KEPT.set(place, fresh);
        return fresh;
    }
}
