package io.github.nsg4j.index.query;

import io.github.nsg4j.Metric;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.SegmentPlan;
import io.github.nsg4j.index.commit.SegmentView;
import io.github.nsg4j.index.read.Claim;
import io.github.nsg4j.index.read.IndexView;
import io.github.nsg4j.index.segment.Corruption;
import io.github.nsg4j.index.segment.IdTable;
import io.github.nsg4j.index.select.Restriction;
import io.github.nsg4j.index.select.SegmentFilter;
import io.github.nsg4j.search.Searcher;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Searches each segment of a view, largest first, and merges what they find. One search at a time; once warm it
 * allocates only the arrays it hands out.
 */
public final class IndexSearcher implements AutoCloseable {
    private static final int FIRST_CAPACITY = 128;

    /** Scratch that has held more hits than this is not kept for the next search. */
    private static final int LARGEST_KEPT = 1 << 13;

    private static final long IN_USE = 1;

    private final Claim claim = new Claim();
    private final SegmentFilter filter = new SegmentFilter();
    private Searcher searcher = new Searcher();
    private SearchOptions lastTop = SearchOptions.top(1);
    private Found best = new Found(FIRST_CAPACITY);
    private Found spare = new Found(FIRST_CAPACITY);
    private int size;
    private int hops;
    private long distanceComputations;
    private boolean timed;
    private long deadline;
    private boolean partial;
    private @Nullable List<SegmentPlan> plans;

    /** It starts out claimed by its maker. */
    IndexSearcher() {
        claim.take(IN_USE);
    }

    boolean claim() {
        return claim.take(IN_USE);
    }

    /** Gives this searcher back to the pool. */
    @Override
    public void close() {
        if (!searcher.release() || Math.max(best.ids.length, spare.ids.length) > LARGEST_KEPT) {
            best = new Found(FIRST_CAPACITY);
            spare = new Found(FIRST_CAPACITY);
            searcher = new Searcher();
        }
        claim.free();
    }

    /** {@code SearchOptions.top(k)}, without allocating when k stays the same. */
    public SearchOptions top(int k) {
        if (lastTop.k() != k) {
            lastTop = SearchOptions.top(k);
        }
        return lastTop;
    }

    /** Runs a search for a query that the view's schema accepts. The other methods then give the rest of its result. */
    public HitDetails run(IndexView view, float[] query, SearchOptions options, Request request) {
        hops = 0;
        distanceComputations = 0;
        partial = false;
        timed = request.timeLimit() != Request.NO_TIME_LIMIT;
        deadline = timed ? System.nanoTime() + request.timeLimit() : 0;
        plans = request.extras().contains(Request.Extra.PLANS) ? new ArrayList<>() : null;
        Arrangement arrangement = request.arrangement();
        if (arrangement == null) {
            find(view, query, options, request.restriction());
        } else {
            keep(arrangement.choose(new Candidates(this, view, query, options, request.restriction()), options.k()));
        }
        return request.isBare() && !partial
                ? HitDetails.NONE
                : HitDetails.fetch(view, request, hits(), plans == null ? List.of() : plans, partial);
    }

    /** One plain search, whose cost adds to that of the run. */
    void find(IndexView view, float[] query, SearchOptions options, Restriction restriction) {
        if (restriction.selection() != null) {
            view.check(restriction.selection());
        }
        searchParts(view, query, options, options.maxDistance(), restriction);
        int shift = view.schema().metric() == Metric.DOT ? ProductRange.shift(query, best.distances, size) : 0;
        if (shift != 0) {
            float within = Math.scalb(options.maxDistance(), shift);
            searchParts(view, ProductRange.scaled(query, shift), options, within, restriction);
            for (int i = 0; i < size; i++) {
                best.distances[i] = Math.scalb(best.distances[i], -shift);
            }
        }
    }

    private void searchParts(
            IndexView view, float[] query, SearchOptions options, float within, Restriction restriction) {
        size = 0;
        boolean started = false;
        for (int i = 0; i < view.parts.length; i++) {
            // However late it is, a search makes a start, so that there is a best so far.
            if (started && timed && System.nanoTime() - deadline >= 0) {
                partial = true;
                return;
            }
            SegmentView part = view.parts[i];
            try {
                filter.aim(part, view.shardOfPart[i], view.attributesOf(i), restriction);
                if (filter.count() != 0) {
                    searchPart(part, view.shardOfPart[i], query, options, within);
                    started = true;
                }
            } catch (RuntimeException | InternalError e) {
                if (filter.predicateFailed()) {
                    throw e;
                }
                throw Corruption.explain(part.segment.file, e);
            } finally {
                filter.clear();
            }
        }
    }

    private void searchPart(SegmentView part, int shard, float[] query, SearchOptions options, float within) {
        float bound = size == options.k() ? best.distances[size - 1] : within;
        boolean allPass = filter.count() == part.segment.rows();
        if (timed) {
            searcher.stopAt(deadline);
        }
        int found = searcher.search(part.vectors, query, options, allPass ? null : filter, bound);
        partial |= searcher.stoppedEarly();
        hops += searcher.hops();
        distanceComputations += searcher.distanceComputations();
        if (plans != null) {
            String plan = searcher.lastPlan().toString();
            plans.add(new SegmentPlan(
                    shard, part.entry.file.name(), plan, searcher.hops(), searcher.distanceComputations()));
        }
        merge(found, part.segment.ids, shard, options.k());
    }

    /** What the last plain search found, in a new list. */
    List<Hit> hits() {
        List<Hit> hits = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            hits.add(new Hit(best.distances[i], best.ids[i], best.shards[i]));
        }
        return hits;
    }

    boolean isPartial() {
        return partial;
    }

    private void keep(List<Hit> hits) {
        best = best.ids.length < hits.size() ? new Found(hits.size()) : best;
        size = 0;
        for (Hit hit : hits) {
            best.set(size++, hit.distance(), hit.id(), hit.shard());
        }
    }

    /** The ids found, in a new array. */
    public long[] ids() {
        return Arrays.copyOf(best.ids, size);
    }

    /** Their distances, in a new array. */
    public float[] distances() {
        return Arrays.copyOf(best.distances, size);
    }

    /** Their shards, in a new array; null if the view has only one. */
    public int @Nullable [] shards(IndexView view) {
        return view.shards.size() == 1 ? null : Arrays.copyOf(best.shards, size);
    }

    /** The nodes expanded. */
    public int hops() {
        return hops;
    }

    /** The vectors read. */
    public long distanceComputations() {
        return distanceComputations;
    }

    /** Merges the searcher's sorted rows into the sorted best so far. */
    private void merge(int found, IdTable ids, int shard, int k) {
        if (found == 0) {
            return;
        }
        int total = (int) Math.min(k, (long) size + found);
        Found target = size == 0 ? best : spare;
        Found merged = target.ids.length < total ? new Found(total) : target;
        int old = 0;
        int fresh = 0;
        for (int at = 0; at < total; at++) {
            long id = fresh < found ? ids.id(searcher.row(fresh)) : 0;
            if (fresh < found && (old == size || best.comesAfter(old, searcher.distance(fresh), id, shard))) {
                merged.set(at, searcher.distance(fresh++), id, shard);
            } else {
                merged.set(at, best.distances[old], best.ids[old], best.shards[old]);
                old++;
            }
        }
        if (merged != best) {
            spare = best;
            best = merged;
        }
        size = total;
    }

    private static final class Found {
        final long[] ids;
        final float[] distances;
        final int[] shards;

        Found(int capacity) {
            ids = new long[capacity];
            distances = new float[capacity];
            shards = new int[capacity];
        }

        void set(int at, float distance, long id, int shard) {
            distances[at] = distance;
            ids[at] = id;
            shards[at] = shard;
        }

        boolean comesAfter(int at, float distance, long id, int shard) {
            if (distances[at] != distance) {
                return distances[at] > distance;
            }
            return ids[at] != id ? ids[at] > id : shards[at] > shard;
        }
    }
}
