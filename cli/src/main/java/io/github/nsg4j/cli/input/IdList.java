package io.github.nsg4j.cli.input;

import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.cli.output.RowName;
import io.github.nsg4j.cli.output.Terminal;
import io.github.nsg4j.cli.output.Text;
import io.github.nsg4j.cli.process.Cancellation;
import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.IdFile;
import io.github.nsg4j.io.Ids;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The rows of an index that a file of ids or labels names. */
public final class IdList {
    private final long[] ids;
    private final long missing;

    private IdList(long[] ids, long missing) {
        this.ids = ids;
        this.missing = missing;
    }

    public static IdList read(Path file, NsgIndex index, Terminal terminal) throws IOException {
        boolean numbersOnly = index.size() > 0 && !RowName.usesLabels(index);
        LongStream.Builder found = LongStream.builder();
        long missing = 0;
        String firstMissing = "";
        try (IdFile lines = IdFile.open(file)) {
            for (String line = lines.next(); line != null; line = lines.next()) {
                Cancellation.check();
                String name = line.strip();
                OptionalLong id = RowName.find(index, line);
                id = id.isPresent() || name.equals(line) ? id : RowName.find(index, name);
                if (id.isPresent()) {
                    found.add(id.getAsLong());
                } else if (numbersOnly && Ids.parse(name).isEmpty()) {
                    throw new BadInputException(lines.place(), Ids.notAnId(name));
                } else if (missing++ == 0) {
                    firstMissing = BadInputException.quoted(name) + " on " + lines.position();
                }
            }
        }
        if (missing > 0) {
            terminal.note(file + ": " + Text.count(missing, "id") + " not in the index, the first " + firstMissing);
        }
        return new IdList(distinct(found.build().toArray()), missing);
    }

    /** The ids found, ascending, each once. */
    public long[] ids() {
        return ids;
    }

    /** How many lines name no row. */
    public long missing() {
        return missing;
    }

    /** Unlike a stream's own {@code distinct}, this boxes nothing. */
    private static long[] distinct(long[] ids) {
        Arrays.sort(ids);
        return IntStream.range(0, ids.length)
                .filter(i -> i == 0 || ids[i] != ids[i - 1])
                .mapToLong(i -> ids[i])
                .toArray();
    }
}
