package io.github.nsg4j.index.select;

import io.github.nsg4j.index.segment.IdTable;
import java.util.Collection;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** The rows and groups that a search leaves out, because its caller has them already. */
public record Seen(Set<Row> rows, Set<Optional<Object>> groups) {
    public static final Seen NOTHING = new Seen(Set.of(), Set.of());

    static final int[] NO_ROWS = {};

    /** Shards may share ids. */
    public record Row(int shard, long id) {}

    public Seen and(Collection<Row> moreRows, Collection<Optional<Object>> moreGroups) {
        return new Seen(union(rows, moreRows), union(groups, moreGroups));
    }

    /** Where the rows lie in one segment of a shard, ascending. */
    int[] rowsIn(int shard, IdTable ids) {
        return rows.isEmpty()
                ? NO_ROWS
                : rows.stream()
                        .filter(row -> row.shard == shard)
                        .mapToInt(row -> ids.row(row.id))
                        .filter(row -> row >= 0)
                        .sorted()
                        .toArray();
    }

    @Override
    public String toString() {
        return rows.size() + " rows and " + groups.size() + " groups";
    }

    private static <T> Set<T> union(Set<T> some, Collection<T> others) {
        Set<T> all = new HashSet<>(some);
        all.addAll(others);
        return all;
    }
}
