package io.github.nsg4j.index.query;

import io.github.nsg4j.SegmentPlan;
import io.github.nsg4j.index.query.Request.Extra;
import io.github.nsg4j.index.read.IndexView;
import io.github.nsg4j.index.read.StoredRow;
import io.github.nsg4j.index.select.Seen;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What hits hold beside their ids and distances, copied out of the view that was searched. A list is null if it was not
 * asked for.
 *
 * @param earlier what the pages before this one held
 */
public record HitDetails(
        @Nullable List<Optional<String>> keys,
        @Nullable List<byte[]> payloads,
        @Nullable List<float[]> vectors,
        @Nullable List<Map<String, Object>> attributes,
        @Nullable List<Optional<Object>> groups,
        @Nullable List<SegmentPlan> plans,
        boolean partial,
        Seen earlier) {
    public static final HitDetails NONE = new HitDetails(null, null, null, null, null, null, false, Seen.NOTHING);

    static HitDetails fetch(IndexView view, Request request, List<Hit> hits, List<SegmentPlan> plans, boolean partial) {
        request.attributes().forEach(view::requireAttribute);
        List<StoredRow> rows = new ArrayList<>(hits.size());
        hits.forEach(hit -> rows.add(hit.in(view)));
        Set<Extra> extras = request.extras();
        boolean all = extras.contains(Extra.ALL_ATTRIBUTES);
        Predicate<String> wanted = all ? _ -> true : request.attributes()::contains;
        return new HitDetails(
                extras.contains(Extra.KEYS) ? each(rows, StoredRow::key) : null,
                extras.contains(Extra.PAYLOADS) ? each(rows, StoredRow::payload) : null,
                extras.contains(Extra.VECTORS) ? each(rows, StoredRow::vector) : null,
                all || extras.contains(Extra.CHOSEN_ATTRIBUTES) ? each(rows, row -> row.attributes(wanted)) : null,
                request.arrangement() instanceof Grouping grouping ? each(rows, grouping::valueOf) : null,
                extras.contains(Extra.PLANS) ? List.copyOf(plans) : null,
                partial,
                request.restriction().seen());
    }

    private static <T> List<T> each(List<StoredRow> rows, Function<StoredRow, T> part) {
        return rows.stream().map(part).toList();
    }
}
