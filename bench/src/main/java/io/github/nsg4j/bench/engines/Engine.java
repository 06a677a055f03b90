package io.github.nsg4j.bench.engines;

import io.github.nsg4j.bench.data.Cache;
import io.github.nsg4j.bench.data.DataSet;
import io.github.nsg4j.bench.data.Workload;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** A library under test, with its build settings. */
public interface Engine {
    /** Names the library and every setting that shapes its index. Engines that say the same share an index. */
    String settings();

    /** Changes when the code that builds the index does. */
    String codeVersion() throws IOException;

    /** Writes an index of the rows into an empty folder. */
    void build(DataSet data, Path folder, int threads) throws IOException;

    /** Opens what {@link #build} wrote. */
    Index open(DataSet data, Path folder) throws IOException;

    /** The efforts worth trying, the least first. */
    default List<Effort> ladder(int k, int rows) {
        return Effort.beams(k, rows);
    }

    /** Whether a search can be given a recall in place of a beam. */
    default boolean aimsAtRecall() {
        return false;
    }

    /** The folder of this engine's index of the data, built on all cores unless the cache has it. */
    default Path cached(DataSet data, Cache cache) throws IOException {
        return cache.folder(
                data.rowsKey().derive(settings(), codeVersion()),
                folder -> build(data, folder, Runtime.getRuntime().availableProcessors()));
    }

    /** An open index, which threads share. */
    interface Index extends Closeable {
        /** Makes one thread's search. What an application would keep between queries, such as a filter, is made here. */
        Search search(Workload workload, Effort effort) throws IOException;
    }

    /** One thread's search. */
    interface Search {
        /** Writes up to k rows, and returns how many. */
        int run(float[] query, int[] rows) throws IOException;

        /** Answers each of a workload's queries. */
        default int[][] answers(Workload workload) throws IOException {
            int[] rows = new int[workload.k()];
            int[][] answers = new int[workload.queries().length][];
            for (int q = 0; q < answers.length; q++) {
                answers[q] = Arrays.copyOf(rows, run(workload.queries()[q], rows));
            }
            return answers;
        }
    }
}
