package io.github.nsg4j.bench.engines;

import static io.github.nsg4j.bench.engines.LuceneEngine.FIELD;

import io.github.nsg4j.Metric;
import io.github.nsg4j.bench.data.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Optional;
import org.apache.lucene.document.IntPoint;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.FloatVectorValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.VectorSimilarityFunction;
import org.apache.lucene.search.AcceptDocs;
import org.apache.lucene.search.ConstantScoreScorer;
import org.apache.lucene.search.ConstantScoreWeight;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.KnnFloatVectorQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.ScorerSupplier;
import org.apache.lucene.search.TopKnnCollector;
import org.apache.lucene.search.Weight;
import org.apache.lucene.search.knn.KnnSearchStrategy;
import org.apache.lucene.store.MMapDirectory;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.IOFunction;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Searches what {@link LuceneEngine} built. */
final class LuceneIndex implements Engine.Index {
    /** ACORN serves filters that pass less than this percentage. */
    private static final int ACORN_THRESHOLD = 60;
    /** Of 8-bit results, this many times k are rescored. */
    private static final int OVERSAMPLING = 2;

    private static final Comparator<ScoreDoc> BEST_FIRST = (a, b) -> Float.compare(b.score, a.score);

    private final MMapDirectory directory;
    private final DirectoryReader reader;
    private final LeafReader segment;
    private final LuceneEngine.Style style;
    private final Metric metric;

    LuceneIndex(Path folder, LuceneEngine.Style style, Metric metric) throws IOException {
        this.style = style;
        this.metric = metric;
        directory = new MMapDirectory(folder);
        directory.setPreload(MMapDirectory.ALL_FILES);
        reader = DirectoryReader.open(directory);
        segment = reader.leaves().getFirst().reader();
    }

    @Override
    public Engine.Search search(Workload workload, Effort effort) throws IOException {
        int k = workload.k();
        int beam = effort.beam();
        int kept = switch (style) {
            case BYTES -> Math.min(beam, OVERSAMPLING * k);
            case BITS -> beam;
            default -> k;
        };
        IOFunction<float[], ScoreDoc[]> candidates =
                filter(workload).map(filter -> filtered(filter, beam, kept)).orElseGet(() -> unfiltered(beam));
        FloatVectorValues floats = segment.getFloatVectorValues(FIELD);
        return (query, rows) -> {
            float[] target = LuceneEngine.prepared(query, metric);
            ScoreDoc[] found = candidates.apply(target);
            if (kept > k) {
                rescore(target, found, Math.min(kept, found.length), floats);
            }
            int count = Math.min(k, found.length);
            for (int i = 0; i < count; i++) {
                rows[i] = found[i].doc;
            }
            return count;
        };
    }

    private Optional<Query> filter(Workload workload) {
        return style.hasAttributes()
                ? workload.condition().map(below -> IntPoint.newRangeQuery(below.attribute(), 0, below.limit() - 1))
                : workload.passing().map(rows -> new ReadyBits(rows, segment.maxDoc()));
    }

    /** Asks the segment directly, which spares Lucene the cost of rewriting a query. */
    private IOFunction<float[], ScoreDoc[]> unfiltered(int beam) {
        AcceptDocs all = AcceptDocs.fromLiveDocs(null, segment.maxDoc());
        return target -> {
            TopKnnCollector collector = new TopKnnCollector(beam, Integer.MAX_VALUE);
            segment.searchNearestVectors(FIELD, target, collector, all);
            return collector.topDocs().scoreDocs;
        };
    }

    /** Goes through the query, which holds Lucene's own choice between walking and scanning. */
    private IOFunction<float[], ScoreDoc[]> filtered(Query filter, int beam, int kept) {
        IndexSearcher searcher = new IndexSearcher(reader);
        searcher.setQueryCache(null);
        KnnSearchStrategy strategy = new KnnSearchStrategy.Hnsw(style.usesAcorn() ? ACORN_THRESHOLD : 0);
        return target ->
                searcher.search(new KnnFloatVectorQuery(FIELD, target, beam, filter, strategy), kept).scoreDocs;
    }

    private void rescore(float[] target, ScoreDoc[] found, int count, FloatVectorValues floats) throws IOException {
        VectorSimilarityFunction similarity = LuceneEngine.similarity(metric);
        for (int i = 0; i < count; i++) {
            found[i].score = similarity.compare(target, floats.vectorValue(found[i].doc));
        }
        Arrays.sort(found, 0, count, BEST_FIRST);
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(reader, directory);
    }

    /** A filter whose bits are known already, as they are once Lucene has cached one. */
    private static final class ReadyBits extends Query {
        private final FixedBitSet bits;
        private final int count;

        ReadyBits(BitSet rows, int documents) {
            bits = new FixedBitSet(documents);
            rows.stream().forEach(bits::set);
            count = rows.cardinality();
        }

        @Override
        public Weight createWeight(IndexSearcher searcher, ScoreMode mode, float boost) {
            return new ConstantScoreWeight(this, boost) {
                @Override
                public ScorerSupplier scorerSupplier(LeafReaderContext leaf) {
                    return new DefaultScorerSupplier(
                            new ConstantScoreScorer(boost, mode, new BitSetIterator(bits, count)));
                }

                @Override
                public boolean isCacheable(LeafReaderContext leaf) {
                    return false;
                }
            };
        }

        @Override
        public void visit(QueryVisitor visitor) {
            visitor.visitLeaf(this);
        }

        @Override
        public String toString(String field) {
            return count + " rows";
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return this == other;
        }

        @Override
        public int hashCode() {
            return count;
        }
    }
}
