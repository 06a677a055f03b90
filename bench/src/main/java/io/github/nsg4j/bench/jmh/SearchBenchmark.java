package io.github.nsg4j.bench.jmh;

import io.github.nsg4j.bench.data.DataSet;
import io.github.nsg4j.bench.data.Workload;
import io.github.nsg4j.bench.engines.Effort;
import io.github.nsg4j.bench.engines.Engine;
import io.github.nsg4j.bench.engines.Experiment;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.ThreadParams;

/** One query an operation, on any engine: throughput, sampled latency and recall. JMH's threads share the index. */
@State(Scope.Benchmark)
@BenchmarkMode({Mode.Throughput, Mode.SampleTime})
public class SearchBenchmark extends QueryParameters {
    @Param("nsg")
    String engine;

    @Param("1")
    double filter;

    @Param("random")
    String filterKind;

    private Workload workload;
    private Engine.Index index;
    private Effort effort;

    /** Opens the index and measures recall over every query, outside the timing. */
    @Setup
    public void open(BenchmarkParams trial) throws IOException {
        Experiment experiment = experiment(trial);
        DataSet vectors = experiment.source().load();
        Engine chosen = experiment.engine();
        workload = experiment.workload(vectors);
        index = chosen.open(vectors, experiment.index(vectors));
        effort = experiment.effort();
        if (beam == 0 && !chosen.aimsAtRecall()) {
            // Such an engine gets the least beam that reaches the recall.
            for (Effort step : chosen.ladder(k, vectors.rows().length)) {
                effort = step;
                if (reached() >= recall) {
                    break;
                }
            }
        }
        RecallProfiler.report(trial, reached());
    }

    private double reached() throws IOException {
        return workload.recall(index.search(workload, effort).answers(workload));
    }

    /** Closes the index. */
    @TearDown
    public void close() throws IOException {
        index.close();
    }

    /** One thread's place among the queries. */
    @State(Scope.Thread)
    public static class Client {
        private Engine.Search search;
        private float[][] queries;
        private int[] rows;
        private int next;

        /** Threads start far apart, so that none warms the cache for another. */
        @Setup
        public void connect(SearchBenchmark shared, ThreadParams thread) throws IOException {
            search = shared.index.search(shared.workload, shared.effort);
            queries = shared.workload.queries();
            rows = new int[shared.k];
            next = queries.length * thread.getThreadIndex() / thread.getThreadCount();
        }
    }

    /** Answers the next query. */
    @Benchmark
    public int search(Client client) throws IOException {
        float[] query = client.queries[client.next];
        client.next = client.next + 1 == client.queries.length ? 0 : client.next + 1;
        return client.search.run(query, client.rows);
    }
}
