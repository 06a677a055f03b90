package io.github.nsg4j.bench.engines;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import io.github.nsg4j.Metric;
import io.github.nsg4j.bench.data.Cache;
import io.github.nsg4j.bench.data.DataSet;
import io.github.nsg4j.bench.data.Workload;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;

/** hnswlib in C++, as the system has it installed. Its {@code M} is half the degree of the lowest layer. */
record HnswlibEngine(int degree, int buildBeam) implements Engine {
    private static final String FILE = "index.hnsw";

    HnswlibEngine {
        degree = degree == 0 ? 32 : degree;
        buildBeam = buildBeam == 0 ? 200 : buildBeam;
        if (degree < 4) {
            throw new IllegalArgumentException("hnswlib needs a degree of at least 4, not " + degree);
        }
    }

    @Override
    public String settings() {
        return "hnswlib, M " + degree / 2 + ", efConstruction " + buildBeam;
    }

    @Override
    public String codeVersion() throws IOException {
        return HnswlibDriver.version();
    }

    @Override
    public void build(DataSet data, Path folder, int threads) throws IOException {
        HnswlibDriver driver = new HnswlibDriver(Cache.standard());
        float[][] rows = data.rows();
        MethodHandle create = driver.link("hnsw_create", ADDRESS, JAVA_INT, JAVA_INT, JAVA_INT, JAVA_INT, JAVA_INT);
        MethodHandle add = driver.link("hnsw_add", JAVA_INT, ADDRESS, ADDRESS, JAVA_INT);
        Object index = call(create, data.dimension(), metricFlags(data), rows.length, degree / 2, buildBeam);
        try (Closeable _ = closer(driver, index);
                ForkJoinPool pool = new ForkJoinPool(threads);
                Arena names = Arena.ofConfined()) {
            pool.submit(() -> IntStream.range(0, rows.length).parallel().forEach(row -> {
                        try (Arena arena = Arena.ofConfined()) {
                            call(add, index, arena.allocateFrom(JAVA_FLOAT, rows[row]), row);
                        }
                    }))
                    .join();
            call(
                    driver.link("hnsw_save", JAVA_INT, ADDRESS, ADDRESS),
                    index,
                    names.allocateFrom(folder.resolve(FILE).toString()));
        }
    }

    @Override
    public Index open(DataSet data, Path folder) throws IOException {
        HnswlibDriver driver = new HnswlibDriver(Cache.standard());
        MemorySegment file = Arena.ofAuto().allocateFrom(folder.resolve(FILE).toString());
        MemorySegment index = (MemorySegment) call(
                driver.link("hnsw_load", ADDRESS, JAVA_INT, JAVA_INT, ADDRESS),
                data.dimension(),
                metricFlags(data),
                file);
        MethodHandle search = driver.link("hnsw_search", JAVA_INT, ADDRESS, ADDRESS, JAVA_INT, JAVA_INT, ADDRESS);
        return new Index() {
            @Override
            public Search search(Workload workload, Effort effort) {
                if (workload.passing().isPresent()) {
                    throw new IllegalArgumentException("the engine hnswlib takes no filter");
                }
                MemorySegment asked = Arena.ofAuto().allocate(JAVA_FLOAT, data.dimension());
                MemorySegment found = Arena.ofAuto().allocate(JAVA_INT, workload.k());
                return (query, rows) -> {
                    MemorySegment.copy(query, 0, asked, JAVA_FLOAT, 0, query.length);
                    int count;
                    try {
                        count = (int) search.invokeExact(index, asked, workload.k(), effort.beam(), found);
                    } catch (Throwable e) {
                        throw new IOException("hnswlib failed", e);
                    }
                    MemorySegment.copy(found, JAVA_INT, 0, rows, 0, checked(count));
                    return count;
                };
            }

            @Override
            public void close() throws IOException {
                closer(driver, index).close();
            }
        };
    }

    /** 1 asks the driver for the inner product, and 2 for rows of unit length. */
    private static int metricFlags(DataSet data) {
        return data.metric() == Metric.COSINE ? 3 : data.metric() == Metric.DOT ? 1 : 0;
    }

    private static Closeable closer(HnswlibDriver driver, Object index) {
        return () -> call(driver.link("hnsw_close", JAVA_INT, ADDRESS), index);
    }

    private static Object call(MethodHandle function, Object... arguments) {
        try {
            return checked(function.invokeWithArguments(arguments));
        } catch (RuntimeException e) {
            throw e;
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    /** The driver reports a failure as -1 or as a null pointer. */
    private static <T> T checked(T result) {
        if (result.equals(-1) || result.equals(MemorySegment.NULL)) {
            throw new UncheckedIOException(new IOException("hnswlib ran out of memory, or could not use its file"));
        }
        return result;
    }
}
