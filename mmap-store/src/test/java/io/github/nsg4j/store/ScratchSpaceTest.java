package io.github.nsg4j.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScratchSpaceTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(longs = {1, 100_000, 9_000_001})
    void scratchIsZeroedAlignedAndLeavesNoFile(long bytes) throws IOException {
        try (Scratch scratch = Scratch.allocate(folder, bytes)) {
            assertThat(scratch.memory().mismatch(MemorySegment.ofArray(new byte[(int) bytes])))
                    .isEqualTo(-1);
            assertThat(scratch.memory().address() % 64).isZero();
            scratch.memory().fill((byte) 1);
        }
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 2_000, 30_000})
    void aSpoolGivesBackWhatWasAppendedAlsoAfterItWasRead(int appends) throws IOException {
        Random random = new Random(appends);
        ByteBuffer expected = SectionFormat.buffer(appends * 600);
        try (Spool spool = new Spool(folder)) {
            for (int i = 1; i <= appends; i++) {
                float[] floats = new float[random.nextInt(100)];
                Arrays.fill(floats, random.nextFloat());
                byte[] bytes = new byte[random.nextInt(100)];
                random.nextBytes(bytes);
                spool.append(floats);
                spool.append(bytes);
                spool.appendLong(-i);
                for (float value : floats) {
                    expected.putFloat(value);
                }
                expected.put(bytes).putLong(-i);
                if (i % (appends / 2) == 0) {
                    int from = random.nextInt(expected.position());
                    assertHolds(spool, from, expected.slice(from, expected.position() - from));
                    assertHolds(spool, 0, expected.slice(0, expected.position()));
                }
            }
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void largeResidentScratchHasNoFileToBeWrittenTo() throws IOException {
        long bytes = Machine.memory() / 64;
        assumeTrue(bytes < 1 << 30 && 2 * bytes < Machine.spareBytes());
        try (Scratch scratch = Scratch.allocateResident(folder, bytes)) {
            assertThat(scratch.memory().isMapped()).isFalse();
            assertThat(scratch.memory().byteSize()).isEqualTo(bytes);
        }
    }

    @Test
    void residentScratchThatTheMachineHasNoRoomForGoesToAFile() {
        assertThatThrownBy(() -> Scratch.allocateResident(folder.resolve("missing"), Machine.memory()))
                .isInstanceOf(NoSuchFileException.class);
    }

    @Test
    void theTightestLimitOfAnyEnclosingControlGroupCounts() throws IOException {
        Files.createDirectories(folder.resolve("a/b"));
        Files.writeString(folder.resolve("a/memory.max"), "4000\n");
        Files.writeString(folder.resolve("a/b/memory.max"), "max\n");
        assertThat(Machine.limit(folder, "a/b", "memory.max")).isEqualTo(4000);
        assertThat(Machine.limit(folder, "", "memory.max")).isEqualTo(Long.MAX_VALUE);
    }

    private static void assertHolds(Spool spool, long from, ByteBuffer expected) throws IOException {
        try (Scratch view = spool.view(from, expected.limit())) {
            assertThat(view.memory().mismatch(MemorySegment.ofBuffer(expected))).isEqualTo(-1);
        }
        ByteBuffer copied = ByteBuffer.allocate(expected.limit());
        spool.copy(from, expected.limit(), bytes -> copied.put(bytes.asByteBuffer()));
        assertThat(copied.flip()).isEqualTo(expected);
    }
}
