package io.github.nsg4j.cli.commands;

import io.github.nsg4j.cli.output.JsonObject;
import io.github.nsg4j.cli.output.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What every command shares: {@code --json}, {@code --help} and {@code --version}. */
@Command(sortOptions = false, abbreviateSynopsis = true, separator = " ")
public abstract class NsgCommand {
    @Option(names = "--json", order = 1001, description = "Print the result as JSON.")
    boolean json;

    @Option(
            names = {"-h", "--help"},
            order = 1002,
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            order = 1003,
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    abstract void run(Terminal terminal) throws IOException;

    public final void execute(CommandLine parser, Terminal terminal) throws IOException {
        NsgCommand root = (NsgCommand) parser.getCommandSpec().root().userObject();
        json |= root.json;
        if (help || root.help) {
            terminal.print(parser.getUsageMessage(CommandLine.Help.Ansi.OFF).stripTrailing());
        } else if (version || root.version) {
            String number = versionNumber();
            report(terminal, new JsonObject().with("version", number), "nsg " + number);
        } else {
            run(terminal);
        }
    }

    /** Prints the command's result, as JSON or for people. */
    public final void report(Terminal terminal, JsonObject fields, String text) throws IOException {
        terminal.print(json ? fields.toJson() : text);
    }

    private static String versionNumber() throws IOException {
        try (InputStream in = Objects.requireNonNull(NsgCommand.class.getResourceAsStream("version.txt"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).strip();
        }
    }
}
