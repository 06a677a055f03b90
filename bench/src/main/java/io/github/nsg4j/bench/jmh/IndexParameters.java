package io.github.nsg4j.bench.jmh;

import io.github.nsg4j.bench.data.DataSource;
import io.github.nsg4j.bench.engines.Experiment;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Timeout;
import org.openjdk.jmh.infra.BenchmarkParams;

/** The parameters that decide an index. {@link Experiment} reads them by name. */
@State(Scope.Benchmark)
@Fork(1)
@Timeout(time = 1, timeUnit = TimeUnit.DAYS)
public abstract class IndexParameters {
    @Param(DataSource.DEFAULT)
    String data;

    @Param(Experiment.AUTO)
    String queries;

    @Param(Experiment.AUTO)
    String metric;

    @Param(Experiment.AUTO)
    String layout;

    @Param("0")
    int degree;

    @Param("0")
    int buildBeam;

    static Experiment experiment(BenchmarkParams trial) {
        return new Experiment(trial.getParamsKeys().stream().collect(Collectors.toMap(name -> name, trial::getParam)));
    }
}
