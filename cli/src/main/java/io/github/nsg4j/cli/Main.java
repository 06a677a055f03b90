package io.github.nsg4j.cli;

import io.github.nsg4j.cli.commands.NsgCommand;
import io.github.nsg4j.cli.commands.RootCommand;
import io.github.nsg4j.cli.output.Terminal;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;

/** The {@code nsg} program. Exit status: 0 fine, 1 bad data or index, 2 bad usage. */
public final class Main {

    private Main() {}

    /** Runs one command and exits with its status. */
    public static void main(String[] arguments) {
        Terminal terminal = new Terminal(
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                Boolean.getBoolean("nsg.terminal"));
        System.exit(run(terminal, arguments));
    }

    static int run(Terminal terminal, String... arguments) {
        List<String> words = new ArrayList<>(List.of(arguments));
        if (!words.isEmpty() && words.get(0).equals("help")) {
            words.removeFirst();
            words.add("--help");
        }
        Optional<String> named = words.stream().findFirst().filter(RootCommand.NAMES::contains);
        CommandLine parser = new CommandLine(new RootCommand());
        // Modelling a command is most of picocli's start-up time, so model only the one in use.
        for (String name : named.map(List::of).orElse(RootCommand.NAMES)) {
            parser.addSubcommand(name, RootCommand.named(name));
        }
        parser.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true).setUsageHelpWidth(100);
        try {
            List<CommandLine> parsed =
                    parser.parseArgs(words.toArray(String[]::new)).asCommandLineList();
            NsgCommand command = parsed.getLast().getCommand();
            command.execute(parsed.getLast(), terminal);
            terminal.out().flush();
            return 0;
        } catch (Exception | OutOfMemoryError | InternalError failure) {
            return Failures.report(failure, named.map(name -> "nsg " + name).orElse("nsg"), terminal);
        }
    }
}
