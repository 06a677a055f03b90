package io.github.nsg4j.bench.engines;

import io.github.nsg4j.Metric;
import io.github.nsg4j.bench.data.DataSet;
import io.github.nsg4j.bench.data.Ranks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.lucene.codecs.KnnVectorsFormat;
import org.apache.lucene.codecs.KnnVectorsReader;
import org.apache.lucene.codecs.KnnVectorsWriter;
import org.apache.lucene.codecs.lucene104.Lucene104Codec;
import org.apache.lucene.codecs.lucene104.Lucene104HnswScalarQuantizedVectorsFormat;
import org.apache.lucene.codecs.lucene99.Lucene99HnswVectorsFormat;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.IntPoint;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.index.CodecReader;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LogDocMergePolicy;
import org.apache.lucene.index.SegmentReadState;
import org.apache.lucene.index.SegmentWriteState;
import org.apache.lucene.index.VectorSimilarityFunction;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.MMapDirectory;
import org.apache.lucene.util.IOUtils;
import org.apache.lucene.util.VectorUtil;
import org.apache.lucene.util.Version;
import org.apache.lucene.util.quantization.QuantizedByteVectorValues.ScalarEncoding;
import org.jspecify.annotations.Nullable;

/** Builds Lucene's HNSW as one segment whose document numbers are the row numbers. */
record LuceneEngine(Style style, int degree, int buildBeam) implements Engine {
    enum Style {
        FLOATS,
        /** Walks over 8-bit vectors, then rescores by the floats. */
        BYTES,
        /** Walks over a bit a dimension, then rescores by the floats. */
        BITS,
        /** Floats, with the two-hop walk for filters. */
        ACORN,
        /** Floats, with a filter that is a range query, run for each search. */
        NEW_RANGE,
        /** Both of the last two. */
        ACORN_NEW_RANGE;

        boolean usesAcorn() {
            return this == ACORN || this == ACORN_NEW_RANGE;
        }

        boolean hasAttributes() {
            return this == NEW_RANGE || this == ACORN_NEW_RANGE;
        }

        /** Null for a walk over the floats. */
        @Nullable
        ScalarEncoding encoding() {
            return switch (this) {
                case BYTES -> ScalarEncoding.UNSIGNED_BYTE;
                case BITS -> ScalarEncoding.SINGLE_BIT_QUERY_NIBBLE;
                default -> null;
            };
        }
    }

    static final String FIELD = "vector";

    private static final int DEFAULT_BUILD_BEAM = 200;
    private static final int BUFFER_MEGABYTES = 256;

    LuceneEngine {
        // Lucene's bottom layer holds twice its maxConn.
        degree = degree == 0 ? 2 * Lucene99HnswVectorsFormat.DEFAULT_MAX_CONN : degree;
        buildBeam = buildBeam == 0 ? DEFAULT_BUILD_BEAM : buildBeam;
    }

    @Override
    public String settings() {
        return "Lucene " + (style.encoding() == null ? "floats" : style.encoding()) + ", maxConn " + maxConn()
                + ", beamWidth " + buildBeam + (style.hasAttributes() ? ", with attributes" : "");
    }

    private int maxConn() {
        return Math.ceilDiv(degree, 2);
    }

    @Override
    public String codeVersion() {
        return Version.LATEST.toString();
    }

    /** Flushes the rows with no graph, then builds the one graph in a merge, which can use every thread. */
    @Override
    public void build(DataSet data, Path folder, int threads) throws IOException {
        Path staging = folder.resolve("staging");
        try (Directory flat = new MMapDirectory(staging);
                Directory directory = new MMapDirectory(folder);
                ExecutorService pool = Executors.newFixedThreadPool(threads)) {
            flush(data, flat);
            ExecutorService workers = threads == 1 ? null : pool;
            KnnVectorsFormat format = style.encoding() != null
                    ? new Lucene104HnswScalarQuantizedVectorsFormat(
                            style.encoding(), maxConn(), buildBeam, threads, workers)
                    : new Lucene99HnswVectorsFormat(maxConn(), buildBeam, threads, workers);
            try (DirectoryReader rows = DirectoryReader.open(flat);
                    IndexWriter writer = new IndexWriter(directory, config(format))) {
                writer.addIndexes(rows.leaves().stream()
                        .map(leaf -> (CodecReader) leaf.reader())
                        .toArray(CodecReader[]::new));
            }
        }
        IOUtils.rm(staging);
    }

    private void flush(DataSet data, Directory directory) throws IOException {
        KnnVectorsFormat noGraph = new Lucene99HnswVectorsFormat(maxConn(), buildBeam, Integer.MAX_VALUE);
        Ranks ranks = new Ranks(data, style.hasAttributes());
        try (IndexWriter writer = new IndexWriter(directory, config(noGraph))) {
            for (int row = 0; row < data.rows().length; row++) {
                Document document = new Document();
                document.add(new KnnFloatVectorField(
                        FIELD, prepared(data.rows()[row], data.metric()), similarity(data.metric())));
                ranks.of(row).forEach((name, rank) -> document.add(new IntPoint(name, rank)));
                writer.addDocument(document);
            }
        }
    }

    /** Lucene's advice for cosine is to normalise, and use the dot product. */
    static float[] prepared(float[] vector, Metric metric) {
        return metric == Metric.COSINE ? VectorUtil.l2normalize(vector.clone()) : vector;
    }

    static VectorSimilarityFunction similarity(Metric metric) {
        return switch (metric) {
            case L2 -> VectorSimilarityFunction.EUCLIDEAN;
            case COSINE -> VectorSimilarityFunction.DOT_PRODUCT;
            case DOT -> VectorSimilarityFunction.MAXIMUM_INNER_PRODUCT;
            case HAMMING -> throw new IllegalArgumentException("Lucene's float fields have no Hamming distance");
        };
    }

    private static IndexWriterConfig config(KnnVectorsFormat format) {
        KnnVectorsFormat wide = new AnyDimension(format);
        // This policy merges only adjacent segments, which keeps the rows in order.
        LogDocMergePolicy inOrder = new LogDocMergePolicy();
        inOrder.setNoCFSRatio(0);
        return new IndexWriterConfig()
                .setCodec(new Lucene104Codec() {
                    @Override
                    public KnnVectorsFormat getKnnVectorsFormatForField(String field) {
                        return wide;
                    }
                })
                .setMergePolicy(inOrder)
                .setUseCompoundFile(false)
                .setRAMBufferSizeMB(BUFFER_MEGABYTES);
    }

    @Override
    public Index open(DataSet data, Path folder) throws IOException {
        return new LuceneIndex(folder, style, data.metric());
    }

    /** Lifts the limit of 1,024 dimensions. */
    private static final class AnyDimension extends KnnVectorsFormat {
        private final KnnVectorsFormat format;

        AnyDimension(KnnVectorsFormat format) {
            super(format.getName());
            this.format = format;
        }

        @Override
        public KnnVectorsWriter fieldsWriter(SegmentWriteState state) throws IOException {
            return format.fieldsWriter(state);
        }

        @Override
        public KnnVectorsReader fieldsReader(SegmentReadState state) throws IOException {
            return format.fieldsReader(state);
        }

        @Override
        public int getMaxDimensions(String field) {
            return Integer.MAX_VALUE;
        }
    }
}
