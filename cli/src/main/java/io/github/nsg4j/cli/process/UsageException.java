package io.github.nsg4j.cli.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A mistake in the command's arguments, as opposed to one in the data: exit status 2. */
public final class UsageException extends RuntimeException {
    public UsageException(String message) {
        super(message);
    }

    public static void require(boolean condition, String message) {
        if (!condition) {
            throw new UsageException(message);
        }
    }

    /** Makes an options value of the engine, whose own range checks then count as checks of the arguments. */
    public static <T> T checked(Supplier<T> options) {
        try {
            return options.get();
        } catch (IllegalArgumentException outOfRange) {
            throw new UsageException(String.valueOf(outOfRange.getMessage()));
        }
    }

    /** Refuses an output that would overwrite one of the command's inputs, or a file of the index it reads. */
    public static void requireApart(Path output, Path index, @Nullable Path... inputs) throws IOException {
        if (!Files.isRegularFile(output)) {
            return;
        }
        for (Path input : inputs) {
            if (input != null && Files.exists(input) && Files.isSameFile(input, output)) {
                throw new UsageException(output + " is also an input; write to another file");
            }
        }
        require(
                !Files.exists(index)
                        || !index.toRealPath().equals(output.toRealPath().getParent()),
                output + " exists inside the index's folder; write to another file");
    }
}
