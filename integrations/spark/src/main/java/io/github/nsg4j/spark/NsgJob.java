package io.github.nsg4j.spark;

import io.github.nsg4j.Layout;
import io.github.nsg4j.Metric;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.spark.SparkException;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code spark-submit} job: builds shards from Parquet, joins Parquet queries with them, or both. */
@Command(
        name = "nsg4j-spark",
        description = "Builds NSG shards from --rows, joins --queries with them, or does both.",
        sortOptions = false,
        showDefaultValues = true)
public final class NsgJob implements Callable<Integer> {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Parameters(paramLabel = "SHARDS", description = "The folder of shards, on any Hadoop file system.")
    private String folder = "";

    @ArgGroup(exclusive = false, heading = "Build:%n")
    private @Nullable Build build;

    @ArgGroup(exclusive = false, heading = "Join:%n")
    private @Nullable Join join;

    @Option(names = "--id-column", paramLabel = "NAME", description = "The column of ids, in rows and queries.")
    private String idColumn = "id";

    @Option(names = "--vector-column", paramLabel = "NAME", description = "The column of vectors, in both.")
    private String vectorColumn = "vector";

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    private NsgJob() {}

    /** Runs the job. The exit status is 0 if it went well, 1 for bad data or shards, and 2 for bad usage. */
    public static void main(String[] arguments) {
        int status = commandLine().execute(arguments);
        SparkSession.getDefaultSession().foreach(spark -> {
            spark.stop();
            return spark;
        });
        // YARN counts any call of System.exit as a failure.
        if (status != 0) {
            System.exit(status);
        }
    }

    static CommandLine commandLine() {
        return new CommandLine(new NsgJob())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((failure, line, _) -> {
                    line.getErr().println("nsg4j: " + explain(failure));
                    return 1;
                });
    }

    @Override
    public Integer call() throws IOException {
        CommandLine command = spec.commandLine();
        if (build == null && join == null) {
            throw new ParameterException(command, "Give --rows to build, --queries and --output to join, or both.");
        }
        ShardOptions shardOptions;
        JoinOptions joinOptions;
        try {
            shardOptions = (build == null ? new Build() : build).options().withColumns(idColumn, vectorColumn);
            joinOptions = (join == null ? new Join() : join).options().withColumns(idColumn, vectorColumn);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command, e.getMessage(), e);
        }
        if (build != null && shardOptions.clusters == 0 && joinOptions.probes != 0) {
            throw new ParameterException(command, "--probes needs shards built with --clusters.");
        }
        SparkSession spark = SparkSession.builder().getOrCreate();
        if (join != null) {
            join.check(spark, joinOptions);
        }
        try (NsgShards shards = build == null
                ? NsgShards.open(spark, folder)
                : NsgShards.build(build.read(spark), folder, shardOptions)) {
            command.getErr().println(shards.size() + " rows in " + shards.shards() + " shards at " + folder);
            if (join != null) {
                shards.knnJoin(spark.read().parquet(join.queries), joinOptions)
                        .write()
                        .parquet(join.output);
            }
        }
        return 0;
    }

    /** The message of a mistake in the input, without Spark's wrapping. Other failures keep their stack trace. */
    private static String explain(Exception failure) throws Exception {
        Throwable cause = failure;
        while (cause instanceof SparkException && cause.getCause() != null) {
            cause = cause.getCause();
        }
        if (cause instanceof AnalysisException analysis) {
            return analysis.getSimpleMessage();
        }
        if (cause instanceof IllegalArgumentException
                || cause instanceof IOException
                || cause instanceof UncheckedIOException) {
            return String.valueOf(cause.getMessage());
        }
        throw failure;
    }

    private static final class Build {
        @Option(names = "--rows", required = true, paramLabel = "PARQUET", description = "The rows to index.")
        String rows = "";

        @Option(names = "--metric", defaultValue = "l2", description = "l2, cosine, dot or hamming.")
        Metric metric = Metric.L2;

        @Option(names = "--layout", defaultValue = "auto", description = "auto, fast or small.")
        Layout layout = Layout.AUTO;

        @Option(
                names = "--partitions",
                paramLabel = "N",
                description = "Build N shards, not one for each partition read.")
        @Nullable
        Integer partitions;

        @Option(names = "--clusters", paramLabel = "N", description = "Build one shard for each of N clusters.")
        @Nullable
        Integer clusters;

        @Option(names = "--keep", split = ",", paramLabel = "COLUMN", description = "Store these columns, for --where.")
        List<String> keep = new ArrayList<>();

        ShardOptions options() {
            if (partitions != null && (partitions < 1 || clusters != null)) {
                throw new IllegalArgumentException("--partitions must be at least 1, and cannot go with --clusters");
            }
            Layout chosen = layout;
            ShardOptions options = ShardOptions.of(metric)
                    .withKeep(keep.toArray(String[]::new))
                    .withBuild(defaults -> defaults.withLayout(chosen));
            return clusters == null ? options : options.withClusters(clusters);
        }

        Dataset<Row> read(SparkSession spark) {
            Dataset<Row> data = spark.read().parquet(rows);
            return partitions == null ? data : data.repartition(partitions);
        }
    }

    private static final class Join {
        @Option(names = "--queries", required = true, paramLabel = "PARQUET", description = "The queries.")
        String queries = "";

        @Option(
                names = "--output",
                required = true,
                paramLabel = "PARQUET",
                description = "A new folder for the result.")
        String output = "";

        @Option(names = "-k", defaultValue = "10", description = "Neighbours a query.")
        int k = 10;

        @Option(names = "--recall", defaultValue = "0.95", description = "The recall to aim at in each shard.")
        double recall = 0.95;

        @Option(names = "--probes", paramLabel = "N", description = "Search only the N nearest clusters.")
        @Nullable
        Integer probes;

        @Option(names = "--where", paramLabel = "EXPRESSION", description = "Only rows whose kept columns pass.")
        List<String> where = new ArrayList<>();

        JoinOptions options() {
            double chosen = recall;
            JoinOptions options = JoinOptions.top(k).withSearch(defaults -> defaults.withRecall(chosen));
            for (String expression : where) {
                options = options.withFilter(expression);
            }
            return probes == null ? options : options.withProbes(probes);
        }

        /** Finds mistakes now that would otherwise show only after a long build. */
        void check(SparkSession spark, JoinOptions options) throws IOException {
            var _ = options.columns.read(spark.read().parquet(queries), KeptColumns.NONE);
            ShardStore target = ShardStore.at(spark, output);
            if (target.files().exists(target.path())) {
                throw new FileAlreadyExistsException(output, null, "the output must be a new folder");
            }
        }
    }
}
