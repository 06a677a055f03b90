package io.github.nsg4j.index.segment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.nsg4j.CorruptIndexException;
import io.github.nsg4j.Filter;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.Row;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.index.Samples;
import io.github.nsg4j.store.SectionFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(600)
class DamageTest {
    @TempDir
    Path folder;

    /** A graph with a deletion file, keys, attributes and payloads; a tiny segment; stored queries. */
    @BeforeEach
    void build() throws IOException {
        try (NsgWriter writer = NsgWriter.create(folder, Samples.DIMENSION, Samples.OPTIONS)) {
            for (int id = 0; id < 2500; id++) {
                writer.add(Row.of("key" + id, Samples.vector(id))
                        .withPayload(new byte[id % 7])
                        .with("n", id)
                        .with("tags", List.of("t" + id % 3)));
            }
            writer.delete(1000);
            writer.commit();
            Samples.delete(writer, 0, 300);
            Samples.add(writer, 5000, 5003);
            writer.recalibrate(new float[][] {Samples.vector(-1), Samples.vector(-2)});
            writer.commit();
        }
        assertThat(dataFiles()).hasSize(5);
    }

    @Test
    void verifyCatchesEveryFlipAndSearchesNeverCrash() throws IOException {
        Random random = new Random(1);
        for (Path file : dataFiles()) {
            byte[] sound = Files.readAllBytes(file);
            for (int trial = 0; trial < (sound.length > 100_000 ? 150 : 20); trial++) {
                byte[] damaged = sound.clone();
                damaged[random.nextInt(sound.length)] ^= (byte) (1 << random.nextInt(8));
                assertNamed(file, damaged);
            }
            Files.write(file, sound);
        }
    }

    @Test
    void searchesSurviveWholeStretchesOfRandomBytes() throws IOException {
        Random random = new Random(2);
        Path file = folder.resolve("nsg4j-1.seg");
        byte[] sound = Files.readAllBytes(file);
        byte[] noise = new byte[sound.length / 40];
        for (int at = 64; at + noise.length < sound.length; at += noise.length / 2) {
            byte[] damaged = sound.clone();
            random.nextBytes(noise);
            System.arraycopy(noise, 0, damaged, at, noise.length);
            assertNamed(file, damaged);
        }
    }

    @Test
    void truncatedAndMissingFilesAreNamed() throws IOException {
        for (Path file : dataFiles()) {
            byte[] sound = Files.readAllBytes(file);
            for (int length : new int[] {0, 11, 64, sound.length / 2, sound.length - 1}) {
                assertNamed(file, Arrays.copyOf(sound, length));
            }
            Files.delete(file);
            assertThatThrownBy(this::verify)
                    .hasMessageContaining(file.getFileName().toString());
            Files.write(file, sound);
        }
    }

    @Test
    void aFailureIsBlamedOnTheFileOnlyIfItsChecksumsAreWrong() throws IOException {
        Path path = folder.resolve("nsg4j-1.seg");
        RuntimeException bug = new IndexOutOfBoundsException("ours");
        try (SectionFile file = SectionFile.open(path)) {
            assertThat(Corruption.explain(file, bug)).isSameAs(bug);
        }
        byte[] bytes = Files.readAllBytes(path);
        bytes[bytes.length / 2] ^= 1;
        Files.write(path, bytes);
        try (SectionFile file = SectionFile.open(path)) {
            assertThat(Corruption.explain(file, bug))
                    .isInstanceOf(CorruptIndexException.class)
                    .hasMessageContainingAll(path.toString(), "wrong checksum")
                    .hasRootCause(bug);
        }
    }

    @Test
    void aNewerFormatIsRefusedByName() throws IOException {
        Path manifest = folder.resolve("nsg4j.manifest");
        byte[] bytes = Files.readAllBytes(manifest);
        bytes[8] = 3;
        Files.write(manifest, bytes);
        assertThatThrownBy(() -> NsgIndex.open(folder))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll(manifest.toString(), "format version 3");
        List<Path> before = Samples.files(folder);
        assertThatThrownBy(() -> NsgWriter.open(folder)).hasMessageContaining("format version 3");
        assertThat(Samples.files(folder)).isEqualTo(before);
    }

    @Test
    void damageIsNeverCopiedIntoAMergeOrABackup(@TempDir Path backup) throws IOException {
        Path file = folder.resolve("nsg4j-1.seg");
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 2] ^= 1;
        Files.write(file, bytes);
        try (NsgWriter writer = NsgWriter.open(folder);
                NsgIndex index = NsgIndex.open(folder)) {
            assertThatThrownBy(writer::compact)
                    .isInstanceOf(CorruptIndexException.class)
                    .hasMessageContaining(file.toString());
            assertThatThrownBy(() -> index.backUp(backup)).isInstanceOf(CorruptIndexException.class);
        }
        assertThat(backup).isEmptyDirectory();
        Samples.assertNoStrayFiles(folder);
    }

    private void assertNamed(Path file, byte[] damaged) throws IOException {
        Files.delete(file);
        Files.write(file, damaged);
        Throwable searching = catchThrowable(this::use);
        Throwable verifying = catchThrowable(this::verify);
        assertThat(verifying).isNotNull();
        for (Throwable failure : searching == null ? List.of(verifying) : List.of(verifying, searching)) {
            assertThat(failure).hasMessageContaining(file.toString());
            assertThat(failure instanceof CorruptIndexException
                            || failure.getMessage().contains("format version"))
                    .isTrue();
        }
    }

    private void use() throws IOException {
        try (NsgIndex index = NsgIndex.open(folder)) {
            for (int i = 0; i < 20; i++) {
                index.search(Samples.vector(-i), 10);
                index.search(Samples.vector(-i), SearchOptions.top(5).withFilter(id -> id % 2 == 0));
                index.search(Samples.vector(-i), SearchOptions.within(2));
                index.count(Filter.parse("n > " + 111 * i + " AND tags != 't1'"));
                index.id("key" + 111 * i);
            }
            index.search(Samples.vector(0), SearchOptions.top(5).withExact());
            index.ids().forEach(id -> {
                index.payload(id);
                index.key(id);
                index.attributes(id);
                if (index.contains(id)) {
                    index.vector(id);
                }
            });
            index.info();
        }
    }

    private void verify() throws IOException {
        try (NsgIndex index = NsgIndex.open(folder)) {
            index.verify();
        }
    }

    private List<Path> dataFiles() throws IOException {
        return Samples.files(folder).stream()
                .filter(file -> !file.endsWith("nsg4j.lock"))
                .toList();
    }
}
