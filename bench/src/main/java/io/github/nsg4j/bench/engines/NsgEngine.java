package io.github.nsg4j.bench.engines;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Filter;
import io.github.nsg4j.Hits;
import io.github.nsg4j.IdSet;
import io.github.nsg4j.Layout;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.Row;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.bench.data.CodeVersion;
import io.github.nsg4j.bench.data.DataSet;
import io.github.nsg4j.bench.data.Ranks;
import io.github.nsg4j.bench.data.Workload;
import io.github.nsg4j.kernels.Kernels;
import io.github.nsg4j.store.SectionFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.stream.DoubleStream;

/** nsg4j, through its public API. */
public record NsgEngine(Style style, Layout layout, int degree, int buildBeam) implements Engine {
    /** Ways of searching the same index. */
    public enum Style {
        /** Effort is a recall, and a filter an id set. */
        RECALL,
        /** A sweep varies the beam. */
        BEAM,
        /** A filter is a predicate. */
        PREDICATE,
        /** A filter is a condition on an attribute, and is reused. */
        WHERE,
        /** The same condition is made anew for each query. */
        NEW_WHERE,
        /** Every search is exact. */
        SCAN
    }

    @Override
    public String settings() {
        return "nsg4j " + layout + ", degree " + (degree == 0 ? "default" : degree) + ", build beam "
                + (buildBeam == 0 ? "default" : buildBeam) + (hasAttributes() ? ", with attributes" : "");
    }

    private boolean hasAttributes() {
        return style == Style.WHERE || style == Style.NEW_WHERE;
    }

    @Override
    public String codeVersion() throws IOException {
        return String.join(
                " ",
                CodeVersion.ofLibrary(NsgIndex.class),
                CodeVersion.ofLibrary(Kernels.class),
                CodeVersion.ofLibrary(SectionFile.class));
    }

    @Override
    public void build(DataSet data, Path folder, int threads) throws IOException {
        BuildOptions options = BuildOptions.of(data.metric())
                .withLayout(layout)
                .withDegree(degree)
                .withBuildBeam(buildBeam)
                .withThreads(threads);
        Ranks ranks = new Ranks(data, hasAttributes());
        try (NsgWriter writer = NsgWriter.create(folder, data.dimension(), options)) {
            for (int row = 0; row < data.rows().length; row++) {
                writer.add(Row.of(row, data.rows()[row]).withAll(ranks.of(row)));
            }
            writer.commit();
        }
    }

    @Override
    public List<Effort> ladder(int k, int rows) {
        return switch (style) {
            case BEAM -> Effort.beams(k, rows);
            case SCAN -> List.of(new Effort(0, 1));
            case RECALL, PREDICATE, WHERE, NEW_WHERE ->
                DoubleStream.of(0.5, 0.7, 0.8, 0.85, 0.9, 0.93, 0.95, 0.97, 0.98, 0.99, 0.995, 0.999, 1)
                        .mapToObj(recall -> new Effort(0, recall))
                        .toList();
        };
    }

    @Override
    public boolean aimsAtRecall() {
        return style != Style.BEAM;
    }

    /** The options of a search of this workload. */
    public SearchOptions options(Workload workload, Effort effort) {
        SearchOptions top = SearchOptions.top(workload.k());
        SearchOptions options = style == Style.SCAN
                ? top.withExact()
                : effort.beam() > 0 ? top.withBeam(effort.beam()) : top.withRecall(effort.recall());
        if (hasAttributes()) {
            return workload.condition()
                    .map(below -> options.withFilter(Filter.less(below.attribute(), below.limit())))
                    .orElse(options);
        }
        return workload.passing().map(rows -> filtered(options, rows)).orElse(options);
    }

    private SearchOptions filtered(SearchOptions options, BitSet rows) {
        return style == Style.PREDICATE
                ? options.withFilter(id -> rows.get((int) id))
                : options.withFilter(IdSet.of(rows.stream().asLongStream()));
    }

    @Override
    public Index open(DataSet data, Path folder) throws IOException {
        NsgIndex index = NsgIndex.open(folder);
        index.preload();
        return new Index() {
            @Override
            public Search search(Workload workload, Effort effort) {
                SearchOptions options = options(workload, effort);
                return (query, rows) -> {
                    Hits hits = index.search(query, style == Style.NEW_WHERE ? options(workload, effort) : options);
                    for (int i = 0; i < hits.size(); i++) {
                        rows[i] = (int) hits.id(i);
                    }
                    return hits.size();
                };
            }

            @Override
            public void close() {
                index.close();
            }
        };
    }
}
