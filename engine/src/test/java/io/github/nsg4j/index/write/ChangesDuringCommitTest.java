package io.github.nsg4j.index.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.github.nsg4j.Filter;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.Row;
import io.github.nsg4j.index.Samples;
import io.github.nsg4j.index.WatchedFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Another thread makes changes while a commit is writing, and that commit waits for it to finish. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ChangesDuringCommitTest {
    private final AtomicReference<@Nullable Callable<Boolean>> meanwhile = new AtomicReference<>();

    @TempDir
    Path folder;

    @Test
    void theyBelongToTheNextCommitWhetherOrNotThisOneFails() throws IOException {
        Random random = new Random(1);
        Model staged = new Model();
        Model committed = new Model();
        try (NsgWriter writer = Samples.writer(watched(), 0);
                NsgIndex index = NsgIndex.open(folder)) {
            for (int step = 0; step < 40; step++) {
                staged.change(random, 150, writer);
                Model sealed = staged.copy();
                boolean fails = random.nextBoolean();
                meanwhile.set(() -> {
                    staged.change(random, random.nextInt(3) * 100, writer);
                    if (random.nextInt(10) == 0) {
                        writer.deleteAll();
                        staged.clear();
                    }
                    return fails;
                });
                if (fails) {
                    assertThatThrownBy(writer::commit).hasMessageContaining("No space");
                } else {
                    writer.commit();
                    committed = sealed;
                }
                index.refresh();
                committed.assertMatches(index, random);
            }
            writer.commit();
            index.refresh();
            staged.assertMatches(index, random);
        }
        Samples.assertNoStrayFiles(folder);
    }

    @Test
    void aKeyThatTheCommitDeletesByAFilterIsNotAddedTwice() throws IOException {
        Row row = Row.of("key", Samples.vector(1));
        try (NsgWriter writer = Samples.writer(watched(), 1)) {
            writer.add(row.with("old", true));
            writer.commit();
            writer.delete(Filter.equal("old", true));
            meanwhile.set(() -> writer.add(row) != 1);
            writer.commit();
            assertThat(writer.add(row)).isEqualTo(1);
            writer.commit();
        }
        assertThat(Samples.info(folder).rows()).isEqualTo(2);
    }

    @Test
    void aRollbackAfterAFailureDropsThemAndTheFailedChanges() throws IOException {
        try (NsgWriter writer = Samples.writer(watched(), 0)) {
            Samples.add(writer, 0, 2100);
            meanwhile.set(() -> writer.add("later", Samples.vector(1)) == 2100);
            assertThatThrownBy(writer::commit).hasMessageContaining("No space");
            assertThat(writer.status().uncommittedRows()).isEqualTo(2101);
            writer.rollback();
            assertThat(writer.status().uncommittedRows()).isZero();
            assertThat(writer.nextId()).isZero();
        }
        assertThat(Samples.info(folder).rows()).isZero();
    }

    /** Runs the other thread when a commit starts its first file, and fails the commit if that thread says so. */
    private Path watched() {
        return WatchedFiles.watch(folder, (operation, path) -> {
            boolean committing = operation.equals("create")
                    && !Thread.currentThread().getName().equals("nsg4j-merge");
            Callable<Boolean> changes = committing ? meanwhile.getAndSet(null) : null;
            if (changes != null) {
                FutureTask<Boolean> other = new FutureTask<>(changes);
                Thread.ofPlatform().start(other);
                if (assertDoesNotThrow(() -> other.get())) {
                    throw new IOException("No space left on device");
                }
            }
        });
    }
}
