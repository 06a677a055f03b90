package io.github.nsg4j.cli.input;

import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.cli.output.RowName;
import io.github.nsg4j.cli.output.Terminal;
import io.github.nsg4j.cli.output.Text;
import io.github.nsg4j.cli.process.Cancellation;
import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.Ids;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The rows of an index that a text file names, one id or label a line. */
public final class IdList {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final long[] ids;
    private final long missing;

    private IdList(long[] ids, long missing) {
        this.ids = ids;
        this.missing = missing;
    }

    public static IdList read(Path file, NsgIndex index, Terminal terminal) throws IOException {
        if (Files.isDirectory(file)) {
            throw new BadInputException(file.toString(), "this is a folder, not a file of ids");
        }
        boolean numbersOnly = index.size() > 0 && !RowName.usesLabels(index);
        LongStream.Builder found = LongStream.builder();
        long missing = 0;
        String firstMissing = "";
        try (BufferedReader lines = Files.newBufferedReader(file)) {
            String line;
            for (long number = 1; (line = lines.readLine()) != null; number++) {
                Cancellation.check();
                line = number == 1 && line.startsWith(BYTE_ORDER_MARK) ? line.substring(1) : line;
                String name = line.strip();
                if (name.isEmpty()) {
                    continue;
                }
                OptionalLong id = RowName.find(index, line);
                id = id.isPresent() || name.equals(line) ? id : RowName.find(index, name);
                if (id.isPresent()) {
                    found.add(id.getAsLong());
                } else if (numbersOnly && Ids.parse(name).isEmpty()) {
                    throw new BadInputException(file + ", line " + number, Ids.notAnId(name));
                } else if (missing++ == 0) {
                    firstMissing = BadInputException.quoted(name) + " on line " + number;
                }
            }
        } catch (CharacterCodingException e) {
            throw new BadInputException(file.toString(), "the file is not UTF-8 text; save it as UTF-8");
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
