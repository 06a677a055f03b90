package io.github.nsg4j.index.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.index.Samples;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModelTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void randomChangesAgreeWithAPlainMap(long seed) throws IOException {
        play(seed, 50);
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(longs = {3, 4, 5})
    void longerRunsAgreeToo(long seed) throws IOException {
        play(seed, 200);
    }

    @Test
    void soDoChangesDuringMergesThatReuseAGraph() throws IOException {
        Random random = new Random(6);
        Model model = new Model();
        try (NsgWriter writer = Samples.writer(folder, 0);
                NsgIndex index = NsgIndex.open(folder)) {
            for (int id = 0; id < 6000; id++) {
                model.add(id, new Model.Entry(random.nextInt(20_000), ""), writer);
            }
            writer.commit();
            // Each round wears the graph out, and its small commits then race with the merge.
            for (int round = 1; round <= 2; round++) {
                int from = (round - 1) * 1800;
                model.deleteIds(from, from + 1800);
                Samples.delete(writer, from, from + 1800);
                for (int commit = 0; commit < 4; commit++) {
                    model.change(random, 40, writer);
                    writer.commit();
                }
                writer.awaitMerges();
                assertThat(Samples.graphAge(folder)).isEqualTo(round);
                index.refresh();
                index.verify();
                model.assertMatches(index, random);
            }
        }
    }

    private void play(long seed, int steps) throws IOException {
        Random random = new Random(seed);
        Model committed = new Model();
        NsgWriter writer = Samples.writer(folder, 0);
        try (NsgIndex index = NsgIndex.open(folder)) {
            for (int step = 0; step < steps; step++) {
                Model next = committed.copy();
                next.change(random, random.nextInt(8) == 0 ? random.nextInt(8000) : random.nextInt(60), writer);
                switch (random.nextInt(40)) {
                    case 0, 1 -> writer.compact();
                    case 2, 3, 4 -> writer.awaitMerges();
                    case 5 -> {
                        writer.deleteAll();
                        next.clear();
                    }
                    default -> next.change(random, 1, writer);
                }
                try (NsgIndex before = index.snapshot()) {
                    index.refresh();
                    if (random.nextInt(8) == 0) {
                        committed.assertMatches(index, random);
                        writer.rollback();
                    } else {
                        writer.commit();
                        index.refresh();
                        assertThat(committed.sameIds(before)).isTrue();
                        committed = next;
                    }
                }
                if (random.nextInt(10) == 0) {
                    writer.close();
                    Samples.assertNoStrayFiles(folder);
                    writer = NsgWriter.open(folder);
                }
                assertThat(writer.nextId()).isEqualTo(committed.nextId());
                committed.assertMatches(index, random);
            }
        } finally {
            writer.rollback();
            writer.close();
        }
        try (NsgIndex reopened = NsgIndex.open(folder)) {
            reopened.verify();
            committed.assertMatches(reopened, random);
        }
    }
}
