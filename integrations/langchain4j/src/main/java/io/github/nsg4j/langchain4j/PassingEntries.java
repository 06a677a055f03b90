package io.github.nsg4j.langchain4j;

import dev.langchain4j.data.document.Metadata;
import dev.langchain4j.store.embedding.filter.Filter;
import io.github.nsg4j.IdSet;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.SearchOptions;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The entries of one commit that pass a filter: by their attributes where those decide, and by the filter's own test of
 * their payloads where not.
 *
 * @param byAttributes null if it would pass every row
 * @param byId null likewise
 */
record PassingEntries(
        io.github.nsg4j.@Nullable Filter byAttributes,
        @Nullable LongPredicate byId) {
    static PassingEntries of(Filter filter, NsgIndex snapshot) {
        return Objects.requireNonNullElseGet(translated(filter, snapshot), () -> tested(filter, snapshot));
    }

    /** Valid for any snapshot of the same commit. Null if the filter cannot be translated. */
    static @Nullable PassingEntries translated(Filter filter, NsgIndex snapshot) {
        FilterTranslation translation =
                FilterTranslation.of(filter, snapshot.attributeTypes().keySet());
        if (translation == null) {
            return null;
        }
        long undecided = snapshot.count(translation.undecided());
        if (undecided == 0) {
            return new PassingEntries(translation.passing(), null);
        }
        IdSet refused;
        try (LongStream ids = snapshot.ids(translation.undecided())) {
            refused = IdSet.of(ids.filter(id -> !passes(filter, snapshot, id)));
        }
        return refused.size() == undecided
                ? new PassingEntries(translation.withoutUndecided(), null)
                : new PassingEntries(translation.withUndecided(), id -> !refused.contains(id));
    }

    /** Reads the payload of each row that it is asked about, so it is valid only while the snapshot is open. */
    static PassingEntries tested(Filter filter, NsgIndex snapshot) {
        return new PassingEntries(null, id -> passes(filter, snapshot, id));
    }

    SearchOptions narrow(SearchOptions options) {
        SearchOptions narrower = byAttributes == null ? options : options.withFilter(byAttributes);
        return byId == null ? narrower : narrower.withFilter(byId);
    }

    LongStream ids(NsgIndex snapshot) {
        LongStream ids = byAttributes == null ? snapshot.ids() : snapshot.ids(byAttributes);
        return byId == null ? ids : ids.filter(byId);
    }

    private static boolean passes(Filter filter, NsgIndex snapshot, long id) {
        Map<String, Object> entries = SegmentPayload.entries(snapshot.payload(id));
        return entries != null && filter.test(new Metadata(entries));
    }
}
