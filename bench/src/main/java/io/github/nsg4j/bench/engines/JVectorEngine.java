package io.github.nsg4j.bench.engines;

import io.github.jbellis.jvector.disk.BufferedRandomAccessWriter;
import io.github.jbellis.jvector.disk.RandomAccessReader;
import io.github.jbellis.jvector.disk.ReaderSupplier;
import io.github.jbellis.jvector.disk.ReaderSupplierFactory;
import io.github.jbellis.jvector.graph.GraphIndexBuilder;
import io.github.jbellis.jvector.graph.GraphSearcher;
import io.github.jbellis.jvector.graph.ListRandomAccessVectorValues;
import io.github.jbellis.jvector.graph.OnHeapGraphIndex;
import io.github.jbellis.jvector.graph.RandomAccessVectorValues;
import io.github.jbellis.jvector.graph.SearchResult;
import io.github.jbellis.jvector.graph.diversity.VamanaDiversityProvider;
import io.github.jbellis.jvector.graph.similarity.BuildScoreProvider;
import io.github.jbellis.jvector.graph.similarity.DefaultSearchScoreProvider;
import io.github.jbellis.jvector.graph.similarity.SearchScoreProvider;
import io.github.jbellis.jvector.quantization.PQVectors;
import io.github.jbellis.jvector.quantization.ProductQuantization;
import io.github.jbellis.jvector.util.Bits;
import io.github.jbellis.jvector.vector.VectorSimilarityFunction;
import io.github.jbellis.jvector.vector.VectorUtil;
import io.github.jbellis.jvector.vector.VectorizationProvider;
import io.github.jbellis.jvector.vector.types.VectorFloat;
import io.github.nsg4j.Metric;
import io.github.nsg4j.bench.data.CodeVersion;
import io.github.nsg4j.bench.data.DataSet;
import io.github.nsg4j.bench.data.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Function;
import org.apache.lucene.util.IOFunction;

/** JVector's in-memory graph, walked by full vectors or, when quantised, by product codes and then reranked. */
@SuppressWarnings("deprecation") // Only the deprecated save and load bring a graph back onto the heap.
record JVectorEngine(boolean quantised, int degree, int buildBeam) implements Engine {
    private static final int DEFAULT_DEGREE = 32;
    private static final int DEFAULT_BUILD_BEAM = 100;
    private static final float OVERFLOW = 1.2f;
    private static final float ALPHA = 1.2f;
    private static final int DIMENSIONS_A_CODE = 8;
    private static final int CENTROIDS = 256;
    private static final float NO_ANISOTROPY = -1;
    private static final String GRAPH = "graph";
    private static final String CODES = "codes";

    JVectorEngine {
        degree = degree == 0 ? DEFAULT_DEGREE : degree;
        buildBeam = buildBeam == 0 ? DEFAULT_BUILD_BEAM : buildBeam;
    }

    @Override
    public String settings() {
        return "JVector " + (quantised ? "PQ" : "floats") + ", degree " + degree + ", efConstruction " + buildBeam;
    }

    @Override
    public String codeVersion() throws IOException {
        return CodeVersion.ofClass(GraphIndexBuilder.class);
    }

    @Override
    public void build(DataSet data, Path folder, int threads) throws IOException {
        RandomAccessVectorValues vectors = vectors(data);
        BuildScoreProvider exact = BuildScoreProvider.randomAccessScoreProvider(vectors, similarity(data));
        try (ForkJoinPool pool = new ForkJoinPool(threads);
                GraphIndexBuilder builder = GraphIndexBuilder.builder(exact, data.dimension(), degree)
                        .withBeamWidth(buildBeam)
                        .withNeighborOverflow(OVERFLOW)
                        .withAlpha(ALPHA)
                        .withSimdExecutor(pool)
                        .withParallelExecutor(pool)
                        .build()) {
            try (BufferedRandomAccessWriter out = new BufferedRandomAccessWriter(folder.resolve(GRAPH))) {
                ((OnHeapGraphIndex) builder.build(vectors)).save(out);
            }
            if (quantised) {
                ProductQuantization quantiser = ProductQuantization.compute(
                        vectors,
                        Math.ceilDiv(data.dimension(), DIMENSIONS_A_CODE),
                        Math.min(CENTROIDS, vectors.size()),
                        false,
                        NO_ANISOTROPY,
                        pool,
                        pool);
                try (BufferedRandomAccessWriter out = new BufferedRandomAccessWriter(folder.resolve(CODES))) {
                    quantiser.encodeAll(vectors, pool).write(out);
                }
            }
        }
    }

    @Override
    public Index open(DataSet data, Path folder) throws IOException {
        RandomAccessVectorValues vectors = vectors(data);
        VectorSimilarityFunction similarity = similarity(data);
        VamanaDiversityProvider diversity =
                new VamanaDiversityProvider(BuildScoreProvider.randomAccessScoreProvider(vectors, similarity), ALPHA);
        OnHeapGraphIndex graph =
                read(folder.resolve(GRAPH), in -> OnHeapGraphIndex.load(in, data.dimension(), OVERFLOW, diversity));
        // Searches then skip the checks that a growing graph needs.
        graph.setAllMutationsCompleted();
        if (!quantised) {
            return new Open(
                    graph, data.metric(), query -> DefaultSearchScoreProvider.exact(query, similarity, vectors));
        }
        PQVectors codes = read(folder.resolve(CODES), PQVectors::load);
        return new Open(
                graph,
                data.metric(),
                query -> new DefaultSearchScoreProvider(
                        codes.precomputedScoreFunctionFor(query, similarity), vectors.rerankerFor(query, similarity)));
    }

    private static <T> T read(Path file, IOFunction<RandomAccessReader, T> parse) throws IOException {
        try (ReaderSupplier readers = ReaderSupplierFactory.open(file);
                RandomAccessReader in = readers.get()) {
            return parse.apply(in);
        }
    }

    private static VectorSimilarityFunction similarity(DataSet data) {
        return data.metric() == Metric.L2 ? VectorSimilarityFunction.EUCLIDEAN : VectorSimilarityFunction.DOT_PRODUCT;
    }

    /** JVector's dot product must stay within ±1. Under DOT all rows shrink alike, which keeps their order. */
    private static RandomAccessVectorValues vectors(DataSet data) {
        double longest = data.metric() == Metric.DOT ? data.longestRow() : 1;
        List<VectorFloat<?>> vectors = new ArrayList<>();
        for (float[] row : data.rows()) {
            vectors.add(shrunk(row, data.metric() == Metric.COSINE ? DataSet.length(row) : longest));
        }
        return new ListRandomAccessVectorValues(vectors, data.dimension());
    }

    private static VectorFloat<?> shrunk(float[] values, double divisor) {
        boolean scales = divisor != 1 && divisor != 0;
        VectorFloat<?> vector = VectorizationProvider.getInstance()
                .getVectorTypeSupport()
                .createFloatVector(scales ? values.clone() : values);
        if (scales) {
            VectorUtil.scale(vector, (float) (1 / divisor));
        }
        return vector;
    }

    private record Open(OnHeapGraphIndex graph, Metric metric, Function<VectorFloat<?>, SearchScoreProvider> scores)
            implements Index {
        @Override
        public Search search(Workload workload, Effort effort) {
            GraphSearcher searcher = new GraphSearcher(graph);
            Bits accepted = workload.passing().<Bits>map(rows -> rows::get).orElse(Bits.ALL);
            int k = workload.k();
            return (query, rows) -> {
                VectorFloat<?> target = shrunk(query, metric == Metric.L2 ? 1 : DataSet.length(query));
                SearchResult.NodeScore[] found = searcher.search(scores.apply(target), k, effort.beam(), 0, 0, accepted)
                        .getNodes();
                for (int i = 0; i < found.length; i++) {
                    rows[i] = found[i].node;
                }
                return found.length;
            };
        }

        @Override
        public void close() {
            graph.close();
        }
    }
}
