package io.github.nsg4j;

import io.github.nsg4j.index.select.Selection;
import java.util.Arrays;
import java.util.stream.LongStream;

/** An immutable set of ids to search among. It remembers its rows in each segment, so keep and reuse it. */
public final class IdSet {
    private final long[] ids;
    private final Selection selection;

    private IdSet(long[] unsorted) {
        Arrays.sort(unsorted);
        int count = 0;
        for (long id : unsorted) {
            if (count == 0 || unsorted[count - 1] != id) {
                unsorted[count++] = id;
            }
        }
        this.ids = count == unsorted.length ? unsorted : Arrays.copyOf(unsorted, count);
        this.selection = Selection.ofIds(ids);
    }

    /** The set of these ids, in any order, repeated or not. Ids that an index lacks are ignored. */
    public static IdSet of(long... ids) {
        return new IdSet(ids.clone());
    }

    /** The set of a stream's ids. */
    public static IdSet of(LongStream ids) {
        return new IdSet(ids.toArray());
    }

    /** The number of distinct ids. */
    public int size() {
        return ids.length;
    }

    /** Whether the set holds this id. */
    public boolean contains(long id) {
        return Arrays.binarySearch(ids, id) >= 0;
    }

    Selection selection() {
        return selection;
    }
}
