package io.github.nsg4j.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SectionFileTest {
    @TempDir
    Path folder;

    @Test
    void sectionsOfAnySizeComeBackAlignedHoweverTheyWereAppended() throws IOException {
        Random random = new Random(1);
        int[] lengths = {0, 1, 2047, 70_000, 0, (2 << 20) - 72_200, 5_000_001, 3};
        List<byte[]> contents = new ArrayList<>();
        try (SectionWriter out = SectionWriter.create(folder.resolve("f"))) {
            for (int length : lengths) {
                byte[] bytes = new byte[length];
                random.nextBytes(bytes);
                out.begin("s" + contents.size());
                for (int at = 0; at < length; ) {
                    int count = Math.min(length - at, 1 << random.nextInt(22));
                    out.append(MemorySegment.ofArray(bytes).asSlice(at, count));
                    at += count;
                }
                out.end();
                contents.add(bytes);
            }
            out.finish();
        }
        try (SectionFile file = SectionFile.open(folder.resolve("f"))) {
            file.verify(true);
            for (int i = 0; i < lengths.length; i++) {
                MemorySegment section = file.checkedSection("s" + i);
                assertThat(section.mismatch(MemorySegment.ofArray(contents.get(i))))
                        .isEqualTo(-1);
                assertThat(section.address() % (i == lengths.length - 1 ? 4096 : 64))
                        .isZero();
            }
            assertThat(file.has("other")).isFalse();
            file.copyTo(folder.resolve("copy"));
        }
        assertThat(folder.resolve("copy")).hasSameBinaryContentAs(folder.resolve("f"));
    }

    @Test
    void everyBitFlipAndEveryTruncationIsCaughtAndNamesTheFile() throws IOException {
        byte[] sound = Files.readAllBytes(smallFile());
        for (int bit = 0; bit < sound.length * 8; bit++) {
            byte[] flipped = sound.clone();
            flipped[bit / 8] ^= (byte) (1 << (bit % 8));
            assertRefused(flipped);
        }
        for (int length = 0; length < sound.length; length++) {
            assertRefused(Arrays.copyOf(sound, length));
        }
        assertRefused(Arrays.copyOf(sound, sound.length + 1));
    }

    @Test
    void filesStartWithTheMagicNumberAndVersion() throws IOException {
        assertThat(Files.readAllBytes(smallFile())).startsWith("NSG4JIDX\2\0\0\0".getBytes(StandardCharsets.US_ASCII));
    }

    @Test
    void anUnfinishedFileIsDeletedAndAnExistingOneIsNeverOverwritten() throws IOException {
        try (SectionWriter out = SectionWriter.create(folder.resolve("f"))) {
            out.write("a", new byte[3 << 20]);
        }
        assertThat(folder).isEmptyDirectory();
        Path existing = smallFile();
        assertThatThrownBy(() -> SectionWriter.create(existing)).isInstanceOf(FileAlreadyExistsException.class);
        assertThat(existing).isNotEmptyFile();
    }

    private Path smallFile() throws IOException {
        Path path = folder.resolve("small");
        try (SectionWriter out = SectionWriter.create(path)) {
            out.write("a", new byte[] {1, 2, 3});
            out.write("b", new byte[20]);
            out.finish();
        }
        return path;
    }

    private void assertRefused(byte[] bytes) throws IOException {
        Path path = Files.write(folder.resolve("damaged"), bytes);
        assertThatThrownBy(() -> {
                    try (SectionFile file = SectionFile.open(path)) {
                        file.verify();
                    }
                })
                .isInstanceOfAny(CorruptFileException.class, IOException.class)
                .hasMessageContaining(path.toString());
        Files.delete(path);
    }
}
