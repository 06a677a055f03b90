package io.github.nsg4j.cli.commands;

import io.github.nsg4j.cli.output.Terminal;
import io.github.nsg4j.cli.process.UsageException;
import java.util.List;
import picocli.CommandLine.Command;

/** {@code nsg} itself, which knows the other commands by name. */
@Command(
        name = "nsg",
        synopsisSubcommandLabel = "COMMAND",
        description = "Builds and searches nearest-neighbour indexes on the Navigating Spreading-out Graph.",
        footer = {
            "",
            "Start with 'nsg demo'. 'nsg COMMAND --help' lists a command's options.",
            "Exit status: 0 fine, 1 bad data or index, 2 bad usage."
        })
public final class RootCommand extends NsgCommand {
    public static final List<String> NAMES = List.of(
            "demo", "build", "search", "get", "eval", "info", "verify", "add", "delete", "compact", "backup", "import",
            "export");

    public static NsgCommand named(String name) {
        return switch (name) {
            case "demo" -> new DemoCommand();
            case "build" -> new BuildCommand();
            case "search" -> new SearchCommand();
            case "get" -> new GetCommand();
            case "eval" -> new EvalCommand();
            case "info" -> new InfoCommand();
            case "verify" -> new VerifyCommand();
            case "add" -> new AddCommand();
            case "delete" -> new DeleteCommand();
            case "compact" -> new CompactCommand();
            case "backup" -> new BackupCommand();
            case "import" -> new ImportCommand();
            case "export" -> new ExportCommand();
            default -> throw new IllegalArgumentException(name);
        };
    }

    @Override
    void run(Terminal terminal) {
        throw new UsageException("name a command: " + String.join(", ", NAMES));
    }
}
