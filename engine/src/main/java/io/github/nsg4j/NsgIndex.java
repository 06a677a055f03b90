package io.github.nsg4j;

import io.github.nsg4j.index.query.HitDetails;
import io.github.nsg4j.index.query.IndexSearcher;
import io.github.nsg4j.index.query.ParallelJobs;
import io.github.nsg4j.index.query.Request;
import io.github.nsg4j.index.query.SearcherPool;
import io.github.nsg4j.index.read.Backup;
import io.github.nsg4j.index.read.IdStreams;
import io.github.nsg4j.index.read.IndexView;
import io.github.nsg4j.index.read.Inspection;
import io.github.nsg4j.index.read.ReaderSlot;
import io.github.nsg4j.index.read.ReferenceManager;
import io.github.nsg4j.index.read.StoredRow;
import io.github.nsg4j.index.segment.Schema;
import io.github.nsg4j.index.select.Seen;
import io.github.nsg4j.store.Bytes;
import io.github.nsg4j.store.Machine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.LongStream;

/**
 * Searches an index. One instance serves any number of threads, and any number of processes may open the same folder,
 * also a read-only one. It stays on the commit it opened until {@link #refresh}.
 *
 * <p>Every method throws {@link IllegalStateException} after {@link #close}, and {@link CorruptIndexException} when it
 * meets a damaged file. With several shards, look-ups answer from the first shard that has the id or key; use {@link
 * #snapshot(int)} where shards share ids.
 */
public final class NsgIndex implements AutoCloseable {
    private final ReferenceManager<IndexView> current;
    private final boolean isSnapshot;
    private final Object refreshing = new Object();
    private final IdStreams streams = new IdStreams();
    private boolean preloading;

    private NsgIndex(ReferenceManager<IndexView> current, boolean isSnapshot) {
        this.current = current;
        this.isSnapshot = isSnapshot;
    }

    /**
     * Opens the newest commit in a folder. It maps the files and checks their headers, and does not read the data.
     *
     * @throws java.nio.file.NoSuchFileException if the folder holds no index
     */
    public static NsgIndex open(Path folder) throws IOException {
        return open(List.of(folder));
    }

    /**
     * Opens several indexes to be searched as one. {@link Hits#shard} gives each hit's position in this list.
     *
     * @throws IllegalArgumentException if they differ in dimension or metric
     */
    public static NsgIndex open(List<Path> shards) throws IOException {
        return open(shards, Machine.memory());
    }

    /**
     * Opens an index as if the machine had only this many bytes of memory for it. One that is larger has only what walks
     * read ({@link IndexInfo#residentBytes}) brought in by long reads, and each search fetches the few vectors that it
     * ranks. The budget steers reading; it is the system that drops pages from its cache.
     *
     * @throws IllegalArgumentException unless the budget is positive
     */
    public static NsgIndex open(Path folder, long memory) throws IOException {
        return open(List.of(folder), memory);
    }

    /** The same for several shards, which share the budget evenly. */
    public static NsgIndex open(List<Path> shards, long memory) throws IOException {
        return new NsgIndex(new ReferenceManager<>(IndexView.open(shards, memory)), false);
    }

    /** Whether something has been committed in this folder. */
    public static boolean exists(Path folder) {
        return IndexView.exists(folder);
    }

    /**
     * Reads every page into memory now, verifying checksums on the way, and does the same for each new segment before
     * {@link #refresh} moves to it. Of an index that is larger than its memory, it reads only what walks do, if that fits.
     */
    public void preload() {
        synchronized (refreshing) {
            try (ReaderSlot<IndexView> pin = current.pin()) {
                pin.value().preload(null);
                preloading = true;
            }
        }
    }

    /** The k nearest rows, at a recall of at least 0.95. */
    public Hits search(float[] query, int k) {
        try (ReaderSlot<IndexView> pin = current.pin();
                IndexSearcher searcher = SearcherPool.take()) {
            return search(searcher, pin.value(), pin.value().schema().checked(query), searcher.top(k));
        }
    }

    /**
     * The nearest rows that the options ask for.
     *
     * @throws IllegalArgumentException if the query has another dimension, holds NaN or an infinity, is zero under
     *     {@link Metric#COSINE}, or is not all zeros and ones under {@link Metric#HAMMING}
     */
    public Hits search(float[] query, SearchOptions options) {
        try (ReaderSlot<IndexView> pin = current.pin();
                IndexSearcher searcher = SearcherPool.take()) {
            return search(searcher, pin.value(), pin.value().schema().checked(query), options);
        }
    }

    /** The k nearest rows to a query of bytes, which are read as in {@link NsgWriter#add(long, byte[])}. */
    public Hits search(byte[] query, int k) {
        return search(query, SearchOptions.top(k));
    }

    /** The same with options. */
    public Hits search(byte[] query, SearchOptions options) {
        return search(schema().valuesOf(query, () -> "the query"), options);
    }

    /**
     * The rows nearest to a stored one, which is itself left out.
     *
     * @throws java.util.NoSuchElementException if no row has this id
     */
    public Hits neighbours(long id, SearchOptions options) {
        return ask(view -> neighbours(view, view.existingRow(id), options));
    }

    /** The same for the row with this key. */
    public Hits neighbours(String key, SearchOptions options) {
        return ask(view -> neighbours(view, view.existingRow(key), options));
    }

    /** Searches for each query, on all cores and all in one commit. The results are in the order of the queries. */
    public List<Hits> searchAll(float[][] queries, SearchOptions options) {
        return searchAll(queries, options, Runtime.getRuntime().availableProcessors());
    }

    /** The same on at most this many threads: the caller's, and others from the common fork-join pool. */
    public List<Hits> searchAll(float[][] queries, SearchOptions options, int threads) {
        if (threads < 1) {
            throw new IllegalArgumentException("threads must be at least 1, not " + threads);
        }
        Hits[] results = new Hits[queries.length];
        try (ReferenceManager<IndexView> snapshot = current.fork()) {
            ParallelJobs.run(queries.length, threads, (from, to) -> {
                try (ReaderSlot<IndexView> pin = snapshot.pin();
                        IndexSearcher searcher = SearcherPool.take()) {
                    Schema schema = pin.value().schema();
                    for (int i = from; i < to; i++) {
                        schema.checkQuery(queries, i);
                        results[i] = search(searcher, pin.value(), queries[i], options);
                    }
                }
            });
        }
        return List.of(results);
    }

    /** Searches for each query of bytes, on all cores and all in one commit. */
    public List<Hits> searchAll(byte[][] queries, SearchOptions options) {
        return searchAll(queries, options, Runtime.getRuntime().availableProcessors());
    }

    /** The same on at most this many threads. */
    public List<Hits> searchAll(byte[][] queries, SearchOptions options, int threads) {
        Schema schema = schema();
        float[][] values = new float[queries.length][];
        Arrays.setAll(values, i -> schema.valuesOf(queries[i], () -> "query " + i));
        return searchAll(values, options, threads);
    }

    /**
     * Moves to the newest commit. Searches go on meanwhile, each on one commit or the other. If it fails, the index
     * stays where it was.
     *
     * @return whether there was a newer commit; always false for a snapshot
     */
    public boolean refresh() throws IOException {
        synchronized (refreshing) {
            IndexView newer;
            try (ReaderSlot<IndexView> pin = current.pin()) {
                newer = isSnapshot ? null : pin.value().newer(preloading);
            }
            if (newer == null) {
                return false;
            }
            current.set(newer);
            return true;
        }
    }

    /** A cheap second handle that stays on the present commit, and keeps its files open, until it is closed. */
    public NsgIndex snapshot() {
        return new NsgIndex(current.fork(), true);
    }

    /** A snapshot of one shard alone, by its position in the list given to {@link #open(List)}. */
    public NsgIndex snapshot(int shard) {
        return new NsgIndex(current.sibling(ask(view -> view.shard(shard))), true);
    }

    /** The number of rows, not counting deleted ones. */
    public long size() {
        try (ReaderSlot<IndexView> pin = current.pin()) {
            return pin.value().size();
        }
    }

    /**
     * The number of the present commit, which every commit and merge raises; over several shards, their sum. It starts
     * again when {@link NsgWriter#replace} replaces the index.
     */
    public long generation() {
        return ask(IndexView::generation);
    }

    /** The length of each vector. */
    public int dimension() {
        return schema().dimension();
    }

    /** How distance is measured. */
    public Metric metric() {
        return schema().metric();
    }

    /** Whether a row has this id. */
    public boolean contains(long id) {
        return ask(view -> view.row(id) != null);
    }

    /**
     * A row's vector, exactly as it was added or as the {@link Storage} rounded it. Bits are zeros and ones.
     *
     * @throws java.util.NoSuchElementException if no row has this id
     */
    public float[] vector(long id) {
        return ask(view -> view.existingRow(id).vector());
    }

    /** A row's payload; empty if it has none or there is no such row. */
    public byte[] payload(long id) {
        return read(id, StoredRow::payload, Bytes.NONE);
    }

    /** A row's attributes, of the classes that {@link AttributeType} names; empty if there is no such row. */
    public Map<String, Object> attributes(long id) {
        return read(id, row -> row.attributes(_ -> true), Map.of());
    }

    /** The attributes that rows have had, or that were declared, in that order. */
    public Map<String, AttributeType> attributeTypes() {
        return ask(IndexView::attributeTypes);
    }

    /** The key that the row with this id was added under, if any. */
    public Optional<String> key(long id) {
        return read(id, StoredRow::key, Optional.empty());
    }

    /** The id of the row with this key, if any. */
    public OptionalLong id(String key) {
        return ask(view -> view.id(key));
    }

    /**
     * The ids of the present commit, shard by shard and ascending. The stream holds that commit until it has been read
     * to its end, or it or this index is closed.
     */
    public LongStream ids() {
        return streams.open(current, null);
    }

    /** The same, of the rows that pass. */
    public LongStream ids(Filter filter) {
        return streams.open(current, filter.selection());
    }

    /** The number of rows that pass. */
    public long count(Filter filter) {
        return ask(view -> view.count(filter.selection()));
    }

    /** Sizes, segments and graph statistics. */
    public IndexInfo info() {
        return ask(Inspection::info);
    }

    /**
     * Reads the whole index, and checks every checksum, every edge, and that every node can be reached.
     *
     * @throws CorruptIndexException naming the first damaged file
     */
    public void verify() {
        try (ReaderSlot<IndexView> pin = current.pin()) {
            Inspection.verify(pin.value());
        }
    }

    /**
     * The graph, whose node i is the row with the i-th smallest id. It can be read while its segment is open.
     *
     * @throws IllegalStateException unless the index is one segment without deletions, and that has a graph: one of under 2,000 rows is only scanned
     */
    public Graph graph() {
        return ask(Inspection::graph);
    }

    /** The share of about this many sampled nodes that link to their true nearest neighbour; 1 if all rows are scanned. */
    public double nearestNeighbourShare(int samples) {
        return ask(view -> Inspection.nearestNeighbourShare(view, samples));
    }

    /**
     * Copies the present commit into another folder, verifying its checksums, while searches and the writer go on.
     *
     * @throws java.nio.file.FileAlreadyExistsException if that folder holds an index
     * @throws IllegalStateException if there are several shards
     */
    public void backUp(Path folder) throws IOException {
        try (ReaderSlot<IndexView> pin = current.pin()) {
            Backup.write(pin.value(), folder);
        }
    }

    /** Lets go of the files. Searches already running finish first, and snapshots stay open. */
    @Override
    public void close() {
        current.close();
        streams.close();
    }

    private static Hits search(IndexSearcher searcher, IndexView view, float[] query, SearchOptions options) {
        HitDetails details = searcher.run(view, query, options, options.request());
        return new Hits(
                searcher.ids(),
                searcher.distances(),
                searcher.shards(view),
                searcher.hops(),
                searcher.distanceComputations(),
                details);
    }

    private static Hits neighbours(IndexView view, StoredRow row, SearchOptions options) {
        Request request = options.request();
        Request others =
                request.with(request.restriction().without(List.of(new Seen.Row(row.shard(), row.id())), List.of()));
        try (IndexSearcher searcher = SearcherPool.take()) {
            return search(searcher, view, row.vector(), options.with(others));
        }
    }

    private Schema schema() {
        try (ReaderSlot<IndexView> pin = current.pin()) {
            return pin.value().schema();
        }
    }

    private <T> T read(long id, Function<StoredRow, T> part, T ifAbsent) {
        return ask(view -> {
            StoredRow row = view.row(id);
            return row == null ? ifAbsent : part.apply(row);
        });
    }

    private <T> T ask(Function<IndexView, T> question) {
        try (ReaderSlot<IndexView> pin = current.pin()) {
            return question.apply(pin.value());
        }
    }
}
