package io.github.nsg4j.cli;

import io.github.nsg4j.CorruptIndexException;
import io.github.nsg4j.cli.output.Terminal;
import io.github.nsg4j.cli.process.Cancellation;
import io.github.nsg4j.cli.process.UsageException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns what a command threw into a message and an exit status. Only a fault in nsg itself gets a stack trace. */
final class Failures {
    private static final int BAD_DATA = 1;
    private static final int BAD_USAGE = 2;
    private static final int INTERRUPTED = 130;
    private static final int BROKEN_PIPE = 141;

    private Failures() {}

    static int report(Throwable thrown, String command, Terminal terminal) {
        boolean wrapper = thrown instanceof UncheckedIOException && !(thrown instanceof CorruptIndexException);
        Throwable failure = wrapper ? Objects.requireNonNull(thrown.getCause()) : thrown;
        if (failure instanceof InterruptedIOException
                || failure instanceof ClosedByInterruptException
                || Cancellation.requested()) {
            terminal.note(command + ": interrupted");
            return INTERRUPTED;
        }
        if (failure instanceof IOException && "Broken pipe".equals(failure.getMessage())) {
            return BROKEN_PIPE;
        }
        if (failure instanceof UsageException || failure instanceof ParameterException) {
            terminal.note(command + ": " + failure.getMessage());
            List<String> near = failure instanceof UnmatchedArgumentException e ? e.getSuggestions() : List.of();
            if (!near.isEmpty()) {
                terminal.note("Did you mean " + String.join(" or ", near.subList(0, Math.min(2, near.size()))) + "?");
            }
            terminal.note("Try '" + command + " --help'.");
            return BAD_USAGE;
        }
        terminal.note(command + ": " + describe(failure));
        boolean expected = failure instanceof IOException
                || failure instanceof UncheckedIOException
                || failure instanceof IllegalArgumentException
                || failure instanceof IllegalStateException
                || failure instanceof OutOfMemoryError;
        if (!expected || Boolean.getBoolean("nsg.trace")) {
            terminal.trace(failure);
        }
        return BAD_DATA;
    }

    private static String describe(Throwable failure) {
        return switch (failure) {
            // These carry only the file's name; their class is the reason.
            case FileSystemException e when e.getReason() == null -> e.getFile() + ": " + reason(e);
            case OutOfMemoryError e -> "out of memory (" + e.getMessage() + "); allow more with JAVA_OPTS=-Xmx4g";
            default -> failure.getMessage() == null ? failure.toString() : failure.getMessage();
        };
    }

    private static String reason(FileSystemException failure) {
        return switch (failure) {
            case NoSuchFileException _ -> "no such file or folder";
            case AccessDeniedException _ -> "permission denied";
            case FileAlreadyExistsException _ -> "already exists";
            case NotDirectoryException _ -> "not a folder";
            default -> failure.getClass().getSimpleName();
        };
    }
}
