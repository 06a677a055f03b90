package io.github.nsg4j.cli.input;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Metric;
import io.github.nsg4j.cli.process.UsageException;
import io.github.nsg4j.io.BadInputException;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that bound what a writing command takes from the machine. */
public final class ResourceOptions {
    @Option(names = "--threads", order = 801, paramLabel = "T", description = "Threads to use. Default: all cores.")
    @Nullable
    Integer threads;

    @Option(
            names = "--memory",
            order = 802,
            paramLabel = "SIZE",
            description = "The memory a build may use, such as 400M or 4G; past it the graph is built in parts. "
                    + "Default: from the machine or its container; add and delete keep to the size last given.")
    public @Nullable String memory;

    /** Refuses bad values before any file is touched, and gives what applies the good ones. */
    public UnaryOperator<BuildOptions> checked() {
        UsageException.checked(() -> applyTo(BuildOptions.of(Metric.L2)));
        return this::applyTo;
    }

    private BuildOptions applyTo(BuildOptions options) {
        BuildOptions result = threads == null ? options : options.withThreads(threads);
        return memory == null ? result : result.withMemory(parseSize(memory));
    }

    /** Reads a size as the JVM's own options do: K, M, G and T are powers of 1,024. */
    public static long parseSize(String text) {
        Matcher size = Pattern.compile("(\\d{1,19}(?:\\.\\d{1,9})?) ?(?:([KMGT])(?:I?B)?|B)?")
                .matcher(text.toUpperCase(Locale.ROOT));
        UsageException.require(
                size.matches(), "--memory takes a size such as 400M or 4G, not " + BadInputException.quoted(text));
        int shift = size.group(2) == null ? 0 : 10 * (1 + "KMGT".indexOf(size.group(2)));
        long bytes = new BigDecimal(size.group(1))
                .multiply(BigDecimal.valueOf(1L << shift))
                .min(BigDecimal.valueOf(Long.MAX_VALUE))
                .longValue();
        UsageException.require(bytes > 0, "--memory must be more than 0");
        return bytes;
    }
}
