package io.github.nsg4j.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BytesTableTest {
    @Test
    void agreesWithAHashMapAsItGrowsOntoTheDisk(@TempDir Path folder) throws IOException {
        Random random = new Random(1);
        Map<String, Long> expected = new HashMap<>();
        try (BytesTable table = new BytesTable(folder)) {
            for (int i = 0; i < 200_000; i++) {
                String key = i % 1000 == 0 ? "\0".repeat(random.nextInt(3000)) : "k" + random.nextInt(300_000);
                long value = random.nextLong();
                assertThat(table.get(key.getBytes(UTF_8)).orElse(0)).isEqualTo(expected.getOrDefault(key, 0L));
                table.put(key.getBytes(UTF_8), value);
                expected.put(key, value);
            }
        }
        assertThat(folder).isEmptyDirectory();
    }
}
