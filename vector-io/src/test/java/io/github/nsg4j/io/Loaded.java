package io.github.nsg4j.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A whole vector file, read for a test. */
record Loaded(List<List<Float>> vectors, List<String> labels) {
    static final Path FIXTURES = Path.of("src/test/resources/formats");

    static Loaded from(Path file) throws IOException {
        return from(file, ReadOptions.of(Role.BASE));
    }

    static Loaded from(Path file, ReadOptions options) throws IOException {
        return from(VectorFiles.open(file, options));
    }

    static Loaded from(VectorReader opened) throws IOException {
        Loaded loaded = new Loaded(new ArrayList<>(), new ArrayList<>());
        try (VectorReader reader = opened) {
            float[] row = new float[reader.dimension()];
            while (reader.next(row)) {
                loaded.vectors.add(
                        IntStream.range(0, row.length).mapToObj(i -> row[i]).toList());
                new KeptTypes(Map.of()).see(reader.attributes());
                if (reader.label() != null) {
                    loaded.labels.add(reader.label());
                }
            }
            assertThat(reader.next(row)).isFalse();
            reader.rows().ifPresent(rows -> assertThat(loaded.vectors).hasSize((int) rows));
        }
        return loaded;
    }

    static ReadOptions columns(String vector, String id) {
        return ReadOptions.of(Role.BASE).withVectorColumn(vector).withIdColumn(id);
    }

    static void assertRefused(Path file, String... parts) {
        assertThatThrownBy(() -> from(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(file.toString())
                .hasMessageContainingAll(parts);
    }

    /** Spells the rows as {@code a=1.0 2.0|b=3.0 4.0}, without the zeros after whole numbers. */
    String brief() {
        return IntStream.range(0, vectors.size())
                .mapToObj(row -> (labels.isEmpty() ? "" : labels.get(row) + "=")
                        + vectors.get(row).stream()
                                .map(value -> value.toString().replaceFirst("\\.0$", ""))
                                .collect(Collectors.joining(" ")))
                .collect(Collectors.joining("|"));
    }
}
