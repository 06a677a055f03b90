package io.github.nsg4j.bench.sweep;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.nsg4j.bench.data.DataSet;
import io.github.nsg4j.bench.data.Filter;
import io.github.nsg4j.bench.data.Workload;
import io.github.nsg4j.bench.engines.Engine;
import io.github.nsg4j.bench.engines.Experiment;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One engine in a JVM of its own, which sleeps until asked for a pass over the queries. In a shared JVM, engines would
 * spoil the JIT's profiles of the JDK code they share, and pay for each other's garbage.
 */
final class Worker implements Closeable {
    /** Asks for one pass, after searching untimed for a while. */
    record Request(Map<String, String> parameters, long warmUpNanos) {}

    /** Marks an answer among whatever else the JVM prints. */
    private static final String ANSWER = "pass ";

    private static final long EXTENSION_NANOS = 500_000_000;
    private static final int MOST_EXTENSIONS = 20;
    /** The JIT counts as idle when the whole JVM uses less than this multiple of the searching thread's CPU time. */
    private static final double QUIET = 1.1;

    private static final ObjectMapper JSON = new ObjectMapper();

    private final Process process;
    private final Writer requests;
    private final BufferedReader answers;

    /** Starts a JVM with this one's flags. */
    Worker() throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Worker.class.getName()));
        process = new ProcessBuilder(command).redirectErrorStream(true).start();
        requests = process.outputWriter(StandardCharsets.UTF_8);
        answers = process.inputReader(StandardCharsets.UTF_8);
    }

    /** Every experiment given to one worker has the same data and engine. */
    Point pass(Experiment experiment, long warmUpNanos) throws IOException {
        requests.write(JSON.writeValueAsString(new Request(experiment.parameters(), warmUpNanos)) + "\n");
        requests.flush();
        for (String line = answers.readLine(); line != null; line = answers.readLine()) {
            if (line.startsWith(ANSWER)) {
                double[] answer = JSON.readValue(line.substring(ANSWER.length()), double[].class);
                return new Point(experiment, answer[0], answer[1]);
            }
            if (!line.startsWith("WARNING: Using incubator modules")) {
                System.err.println(line);
            }
        }
        throw new IOException("the JVM of " + experiment.engineName() + " ended early");
    }

    /** The end of its input ends the worker, also when the sweep is killed. */
    @Override
    public void close() throws IOException {
        requests.close();
        process.onExit().join();
    }

    public static void main(String[] args) throws IOException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        String line = lines.readLine();
        if (line == null) {
            return;
        }
        Experiment first = new Experiment(JSON.readValue(line, Request.class).parameters());
        DataSet data = first.source().load();
        Map<Filter, Workload> workloads = new HashMap<>();
        try (Engine.Index index = first.engine().open(data, first.index(data))) {
            for (; line != null; line = lines.readLine()) {
                Request request = JSON.readValue(line, Request.class);
                Experiment experiment = new Experiment(request.parameters());
                Workload workload = workloads.get(experiment.filter());
                if (workload == null) {
                    workload = experiment.workload(data);
                    workloads.put(experiment.filter(), workload);
                }
                Engine.Search search = index.search(workload, experiment.effort());
                warmUp(search, workload, request.warmUpNanos());
                long start = System.nanoTime();
                int[][] found = search.answers(workload);
                double speed = found.length * 1e9 / Math.max(1, System.nanoTime() - start);
                System.out.println(ANSWER + JSON.writeValueAsString(new double[] {workload.recall(found), speed}));
            }
        }
    }

    /** Searches for the time given, and on while the JIT is busy: uncompiled SIMD code is a hundred times as slow. */
    private static void warmUp(Engine.Search search, Workload workload, long nanos) throws IOException {
        searchFor(search, workload, nanos);
        for (int extension = 0; nanos > 0 && extension < MOST_EXTENSIONS; extension++) {
            long own = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            long all = processCpuNanos();
            searchFor(search, workload, EXTENSION_NANOS);
            own = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - own;
            if (processCpuNanos() - all < QUIET * own) {
                return;
            }
        }
    }

    private static long processCpuNanos() {
        return ProcessHandle.current()
                .info()
                .totalCpuDuration()
                .orElse(Duration.ZERO)
                .toNanos();
    }

    /** Searches at least once, for what an engine prepares on first use. It starts far from the first timed query. */
    private static void searchFor(Engine.Search search, Workload workload, long nanos) throws IOException {
        float[][] queries = workload.queries();
        int[] rows = new int[workload.k()];
        long start = System.nanoTime();
        int next = 0;
        do {
            search.run(queries[Math.floorMod(--next, queries.length)], rows);
        } while (System.nanoTime() - start < nanos);
    }
}
