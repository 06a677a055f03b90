package io.github.nsg4j.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code nsg} program. Exit status: 0 fine, 1 bad data or index, 2 bad usage. */
public final class Main {
    static final List<String> COMMANDS = List.of(
            "demo", "build", "search", "eval", "info", "verify", "add", "delete", "compact", "import", "export");

    private Main() {}

    /** Runs one command and exits with its status. */
    public static void main(String[] arguments) {
        // picocli looks for these by reflection at every start.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        System.setProperty("picocli.disable.closures", "true");
        Terminal terminal = new Terminal(
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                Boolean.getBoolean("nsg.terminal"));
        System.exit(run(terminal, true, arguments));
    }

    /** Runs one command. With {@code ownsJvm}, nothing else runs in this JVM, so the command may tune the engine. */
    static int run(Terminal terminal, boolean ownsJvm, String... arguments) {
        List<String> words = new ArrayList<>(List.of(arguments));
        if (!words.isEmpty() && words.get(0).equals("help")) {
            words.removeFirst();
            words.add("--help");
        }
        Optional<String> named = words.stream().findFirst().filter(COMMANDS::contains);
        CommandLine parser = new CommandLine(new Root());
        // Modelling a command is most of picocli's start-up time, so model only the one in use.
        for (String name : named.map(List::of).orElse(COMMANDS)) {
            parser.addSubcommand(name, command(name));
        }
        parser.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true).setUsageHelpWidth(100);
        try {
            List<CommandLine> parsed =
                    parser.parseArgs(words.toArray(String[]::new)).asCommandLineList();
            NsgCommand command = parsed.getLast().getCommand();
            command.execute(parsed.getLast(), terminal, ownsJvm);
            terminal.out().flush();
            return 0;
        } catch (Exception | OutOfMemoryError | InternalError failure) {
            return Failures.report(failure, named.map(name -> "nsg " + name).orElse("nsg"), terminal);
        }
    }

    private static NsgCommand command(String name) {
        return switch (name) {
            case "demo" -> new DemoCommand();
            case "build" -> new BuildCommand();
            case "search" -> new SearchCommand();
            case "eval" -> new EvalCommand();
            case "info" -> new InfoCommand();
            case "verify" -> new VerifyCommand();
            case "add" -> new AddCommand();
            case "delete" -> new DeleteCommand();
            case "compact" -> new CompactCommand();
            case "import" -> new ImportCommand();
            case "export" -> new ExportCommand();
            default -> throw new IllegalArgumentException(name);
        };
    }

    @Command(
            name = "nsg",
            synopsisSubcommandLabel = "COMMAND",
            description = "Builds and searches nearest-neighbour indexes on the Navigating Spreading-out Graph.",
            footer = {
                "",
                "Start with 'nsg demo'. 'nsg COMMAND --help' lists a command's options.",
                "Exit status: 0 fine, 1 bad data or index, 2 bad usage."
            })
    static final class Root extends NsgCommand {
        @Override
        void run(Terminal terminal) {
            throw new UsageException("name a command: " + String.join(", ", COMMANDS));
        }
    }
}
