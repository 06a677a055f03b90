package io.github.nsg4j.index.query;

import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.attribute.Condition;
import io.github.nsg4j.index.read.IndexView;
import io.github.nsg4j.index.select.Restriction;
import io.github.nsg4j.index.select.Selection;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The plain searches that an {@link Arrangement} can ask for. They keep the query's effort, filters and deadline. */
public final class Candidates {
    final IndexView view;
    final Restriction restriction;
    private final IndexSearcher searcher;
    private final float[] query;
    private final SearchOptions options;

    Candidates(IndexSearcher searcher, IndexView view, float[] query, SearchOptions options, Restriction restriction) {
        this.searcher = searcher;
        this.view = view;
        this.query = query;
        this.options = options;
        this.restriction = restriction;
    }

    /** This many of the nearest rows, or as many as pass one more condition too. */
    List<Hit> nearest(int count, @Nullable Condition also) {
        SearchOptions top = SearchOptions.top(count).withMaxDistance(options.maxDistance());
        if (options.exact()) {
            top = top.withExact();
        } else if (options.beam() > 0) {
            top = top.withBeam(count == Integer.MAX_VALUE ? options.beam() : Math.max(count, options.beam()));
        } else {
            top = top.withRecall(options.recall());
        }
        searcher.find(view, query, top, also == null ? restriction : restriction.and(also, Selection.where(also)));
        return searcher.hits();
    }

    /** Every row with the id of one of some hits, with its exact distance from another hit. */
    List<Hit> measureFrom(Hit origin, Collection<Hit> others) {
        Selection rows = Selection.ofIds(
                others.stream().mapToLong(Hit::id).sorted().distinct().toArray());
        SearchOptions all = SearchOptions.within(Float.POSITIVE_INFINITY).withExact();
        searcher.find(view, origin.in(view).vector(), all, Restriction.NONE.and(rows, rows));
        return searcher.hits();
    }

    /** Whether the deadline has cut a search short. */
    boolean outOfTime() {
        return searcher.isPartial();
    }
}
