package io.github.nsg4j.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.nsg4j.cli.output.JsonObject;
import io.github.nsg4j.cli.output.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs commands in this JVM, on files in a temporary folder. */
abstract class CommandTestBase {
    /** Rows 0 to 4 on a line, so that every distance is plain to see. */
    static final float[][] LINE = {{0, 0}, {1, 0}, {3, 0}, {7, 0}, {15, 0}};

    @TempDir
    Path folder;

    Path index;

    @BeforeEach
    void nameTheIndex() {
        index = folder.resolve("index");
    }

    record Result(int status, String out, String err) {
        Result ok() {
            assertThat(status).as(err).isZero();
            return this;
        }

        void badData(String... words) {
            failed(1, words);
        }

        void badUsage(String... words) {
            failed(2, words);
        }

        private void failed(int expected, String... words) {
            assertThat(status).as(err).isEqualTo(expected);
            assertThat(err).contains(words).doesNotContain("Exception", "\tat ");
            assertThat(out).isEmpty();
        }

        JsonNode json() {
            assertThat(ok().out.lines()).hasSize(1);
            return parse(out);
        }

        /** The ids of each line of JSON Lines results, as JSON. */
        List<String> ids() {
            return ok().out
                    .lines()
                    .map(line -> parse(line).get("ids").toString())
                    .toList();
        }

        private static JsonNode parse(String text) {
            try {
                return new ObjectMapper().readTree(text);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    static Result nsg(Object... words) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        String[] arguments = Stream.of(words).map(String::valueOf).toArray(String[]::new);
        int status = Main.run(new Terminal(out, err, false), arguments);
        return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    void buildLine() throws IOException {
        nsg("build", fvecs("line.fvecs", LINE), "-o", index).ok();
    }

    /** Builds rows 0, 1, 2... on a line, under these names. */
    void buildNamed(String... names) throws IOException {
        nsg("build", named("named.jsonl", names), "-o", index).ok();
    }

    Path named(String file, String... names) throws IOException {
        List<String> lines = new ArrayList<>();
        for (String name : names) {
            lines.add(new JsonObject()
                    .with("id", name)
                    .with("vector", List.of(lines.size(), 0))
                    .toJson());
        }
        return Files.write(folder.resolve(file), lines);
    }

    /** The ids of every row, from the origin outwards, as JSON. */
    String allIds() throws IOException {
        return nsg("search", index, origin(), "-k", 100, "--json").ids().getFirst();
    }

    Path origin() throws IOException {
        return fvecs("origin.fvecs", new float[] {0, 0});
    }

    Path text(String name, String content) throws IOException {
        return Files.writeString(folder.resolve(name), content);
    }

    Path fvecs(String name, float[]... rows) throws IOException {
        ByteBuffer bytes =
                ByteBuffer.allocate(rows.length * 4 * (1 + rows[0].length)).order(ByteOrder.LITTLE_ENDIAN);
        for (float[] row : rows) {
            bytes.putInt(row.length);
            for (float value : row) {
                bytes.putFloat(value);
            }
        }
        return Files.write(folder.resolve(name), bytes.array());
    }

    Path ints(String name, int... values) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(4 * values.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(values);
        return Files.write(folder.resolve(name), bytes.array());
    }

    static int[] readInts(Path file) throws IOException {
        IntBuffer ints = ByteBuffer.wrap(Files.readAllBytes(file))
                .order(ByteOrder.LITTLE_ENDIAN)
                .asIntBuffer();
        int[] values = new int[ints.remaining()];
        ints.get(values);
        return values;
    }

    static List<String> namesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }
}
