package io.github.nsg4j.index.query;

import io.github.nsg4j.index.read.IndexView;
import io.github.nsg4j.index.read.StoredRow;
import java.util.Comparator;
import java.util.Objects;

/** A row that a search found. Hits are ordered as their results are: by distance, id and shard. */
public record Hit(float distance, long id, int shard) implements Comparable<Hit> {
    private static final Comparator<Hit> ORDER =
            Comparator.comparingDouble(Hit::distance).thenComparingLong(Hit::id).thenComparingInt(Hit::shard);

    StoredRow in(IndexView view) {
        return Objects.requireNonNull(view.row(shard, id));
    }

    @Override
    public int compareTo(Hit other) {
        return ORDER.compare(this, other);
    }
}
