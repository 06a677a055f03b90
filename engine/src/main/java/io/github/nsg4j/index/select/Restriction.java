package io.github.nsg4j.index.select;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * All the filters of a search, which a row must pass together.
 *
 * @param filters as the user gave them
 * @param selection those that can be worked out beforehand
 * @param predicate those that can only be asked about one id at a time
 * @param seen what earlier pages held
 */
public record Restriction(
        List<Object> filters,
        @Nullable Selection selection,
        @Nullable LongPredicate predicate,
        Seen seen) {
    public static final Restriction NONE = new Restriction(List.of(), null, null, Seen.NOTHING);

    public Restriction and(Object filter, Selection chosen) {
        return new Restriction(with(filter), selection == null ? chosen : selection.and(chosen), predicate, seen);
    }

    public Restriction and(LongPredicate test) {
        return new Restriction(with(test), selection, predicate == null ? test : predicate.and(test), seen);
    }

    public Restriction without(Collection<Seen.Row> rows, Collection<Optional<Object>> groups) {
        return new Restriction(filters, selection, predicate, seen.and(rows, groups));
    }

    private List<Object> with(Object filter) {
        List<Object> all = new ArrayList<>(filters);
        all.add(Objects.requireNonNull(filter, "filter"));
        return all;
    }
}
