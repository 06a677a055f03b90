package io.github.nsg4j.cli.eval;

import io.github.nsg4j.Hits;
import io.github.nsg4j.IdSet;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.ProgressListener;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.cli.input.Queries;
import io.github.nsg4j.cli.output.Text;
import io.github.nsg4j.cli.process.Cancellation;
import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.VectorFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Each query's true k nearest rows. A row as far as the k-th of them is as good an answer, and counts as one. */
public final class Truth {
    /** Distances this close, relative to their size, differ only by rounding. */
    private static final double TIE = 1e-6;
    /** Other tools round differently, so their k-th neighbour may be this much further than ours. */
    private static final double FOREIGN_ROUNDING = 1e-4;

    private static final int SPOT_CHECKS = 16;
    private static final int QUERIES_A_THREAD = 32;

    private record Row(IdSet ids, float kthDistance) {
        static Row of(Hits hits) {
            return new Row(
                    IdSet.of(IntStream.range(0, hits.size()).mapToLong(hits::id)), hits.distance(hits.size() - 1));
        }
    }

    private final List<Row> rows;
    private final SearchOptions exact;
    private final int k;

    private Truth(List<Row> rows, SearchOptions exact) {
        this.rows = rows;
        this.exact = exact;
        k = exact.k();
    }

    /** Finds the truth by an exact search, which at least k rows must pass. */
    public static Truth exact(NsgIndex index, Queries queries, SearchOptions exact, ProgressListener progress)
            throws IOException {
        int threads = Runtime.getRuntime().availableProcessors();
        List<Row> rows = new ArrayList<>();
        while (rows.size() < queries.size()) {
            Cancellation.check();
            int end = Math.min(queries.size(), rows.size() + threads * QUERIES_A_THREAD);
            for (Hits hits : queries.search(index, rows.size(), end, exact, threads)) {
                rows.add(Row.of(hits));
            }
            progress.progress("exact search", rows.size(), queries.size());
        }
        return new Truth(rows, exact);
    }

    /** Reads the truth from a file of ids, and takes their distances from the index. */
    public static Truth read(Path file, NsgIndex index, Queries queries, SearchOptions exact) throws IOException {
        int k = exact.k();
        int[][] lists = VectorFiles.readNeighbours(file);
        if (lists.length < queries.size()) {
            throw new BadInputException(
                    file.toString(),
                    "it has neighbours for " + Text.count(lists.length, "query") + ", not "
                            + Text.count(queries.size()));
        }
        List<Row> rows = new ArrayList<>();
        for (int query = 0; query < queries.size(); query++) {
            String place = file + ", row " + query;
            IdSet ids = IdSet.of(Arrays.stream(lists[query]).limit(k).asLongStream());
            if (ids.size() < k) {
                throw new BadInputException(place, "it has " + Text.count(ids.size(), "neighbour") + ", but k is " + k);
            }
            Hits hits = queries.search(index, query, exact.withFilter(ids));
            if (hits.size() < k) {
                throw new BadInputException(
                        place, "it names ids that are not in the index, or not among the rows searched");
            }
            rows.add(Row.of(hits));
        }
        return new Truth(rows, exact);
    }

    /** Compares a few queries with an exact search, which exposes a file made for other rows or another metric. */
    public boolean passesSpotCheck(NsgIndex index, Queries queries) throws IOException {
        for (int query = 0; query < rows.size(); query += Math.ceilDiv(rows.size(), SPOT_CHECKS)) {
            float kth = queries.search(index, query, exact).distance(k - 1);
            if (rows.get(query).kthDistance - kth > FOREIGN_ROUNDING * Math.abs(kth)) {
                return false;
            }
        }
        return true;
    }

    /** The share of one query's true neighbours that {@code hits} holds. */
    public double recall(int query, Hits hits) {
        Row row = rows.get(query);
        int found = 0;
        for (int i = 0; i < Math.min(k, hits.size()); i++) {
            boolean ties = Math.abs(hits.distance(i) - row.kthDistance) <= TIE * Math.abs(row.kthDistance);
            found += ties || row.ids.contains(hits.id(i)) ? 1 : 0;
        }
        return (double) found / k;
    }
}
