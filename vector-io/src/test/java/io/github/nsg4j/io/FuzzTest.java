package io.github.nsg4j.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever is done to a file, it is read or refused as bad input. The module's tests run in a small heap. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FuzzTest {
    private static final byte[] TELLING = "\0\1\177\n\r\t ,;|\"'[]{}():.-e09=\\".getBytes(StandardCharsets.US_ASCII);
    /** Lengths and types are mostly near the start. */
    private static final int HEAD_BYTES = 160;

    @TempDir
    Path folder;

    static List<Path> files() throws IOException {
        return Stream.concat(
                        WrittenByPythonTest.sameMatrix().stream(),
                        Stream.of("replies.jsonl", "types.arrow", "types.parquet")
                                .map(name -> Loaded.FIXTURES.resolve("other/" + name)))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("files")
    void aLittleDamage(Path file) throws IOException {
        damage(file, 12);
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("files")
    void muchDamage(Path file) throws IOException {
        damage(file, 400);
    }

    private void damage(Path file, int trials) throws IOException {
        byte[] whole = Files.readAllBytes(file);
        Path copy = folder.resolve(file.getFileName());
        SplittableRandom random = new SplittableRandom((long) whole.length * trials);
        boolean hasColumns = file.toString().matches(".*\\.(csv|tsv|jsonl?|parquet|arrow)");
        for (int trial = 0; trial < trials; trial++) {
            byte[] bytes = whole;
            for (int changes = 1 + random.nextInt(3); changes > 0 && bytes.length > 0; changes--) {
                bytes = changed(bytes, random);
            }
            Files.write(copy, bytes);
            List<String> keep = hasColumns && random.nextBoolean() ? List.of(ReadOptions.ALL) : List.of();
            try {
                assertThat(Loaded.from(copy, ReadOptions.of(Role.BASE).withKeep(keep))
                                .vectors())
                        .isNotEmpty();
            } catch (BadInputException e) {
                assertThat(e).hasMessageStartingWith(copy.toString());
            }
        }
    }

    private static byte[] changed(byte[] original, SplittableRandom random) {
        byte[] bytes = original.clone();
        int at = random.nextInt(random.nextBoolean() ? bytes.length : Math.min(bytes.length, HEAD_BYTES));
        int end = Math.min(bytes.length, at + 1 + random.nextInt(8));
        switch (random.nextInt(6)) {
            case 0 -> bytes = Arrays.copyOf(bytes, at);
            case 1 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
            case 2 -> Arrays.fill(bytes, at, end, (byte) -1);
            case 3 -> {
                // Drops or repeats a run of bytes.
                int resume = random.nextInt(Math.max(0, at - 40), Math.min(bytes.length, at + 40));
                bytes = Arrays.copyOf(bytes, at + original.length - resume);
                System.arraycopy(original, resume, bytes, at, original.length - resume);
            }
            default -> bytes[at] = TELLING[random.nextInt(TELLING.length)];
        }
        return bytes;
    }
}
