package io.github.nsg4j.index.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.index.Samples;
import io.github.nsg4j.index.WatchedFiles;
import io.github.nsg4j.index.write.Model;
import java.io.IOException;
import java.io.SyncFailedException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiskFaultTest {
    private static final int[] CHANGES = {900, 3, 900, 1};

    private static final Logger MERGE_WARNINGS = Logger.getLogger("io.github.nsg4j");

    @TempDir
    Path root;

    @BeforeAll
    static void hideExpectedWarnings() {
        MERGE_WARNINGS.setUseParentHandlers(false);
    }

    @AfterAll
    static void showWarnings() {
        MERGE_WARNINGS.setUseParentHandlers(true);
    }

    /** Fails the first change to the disk, then the second, and so on, until a run needs no more than that. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theIndexOpensAtAWholeCommitWhicheverWriteFails(boolean diskStaysFull) throws IOException {
        int failing = 0;
        for (boolean struck = true; struck; failing++) {
            Path folder = root.resolve("run" + failing);
            AtomicInteger left = new AtomicInteger(failing);
            List<Model> allowed = new ArrayList<>();
            IOException failure = play(allowed, WatchedFiles.watch(folder, (operation, path) -> {
                if (!operation.equals("read")) {
                    int turn = left.getAndDecrement();
                    if (turn == 0 || (turn < 0 && diskStaysFull && !operation.equals("delete"))) {
                        throw new IOException("No space left on device");
                    }
                }
            }));
            struck = left.get() < 0;
            if (failure != null) {
                assertThat(failure).hasMessageContaining("No space left");
            }
            assertRecovers(folder, allowed);
        }
        assertThat(failing).isGreaterThan(50);
    }

    @Test
    void aLargeCommitCanBeTriedAgainAfterAnyFailedWrite() throws IOException {
        AtomicInteger left = new AtomicInteger(Integer.MAX_VALUE);
        Path folder = WatchedFiles.watch(root, (operation, path) -> {
            if (operation.equals("write") && left.getAndDecrement() == 0) {
                throw new IOException("No space left on device");
            }
        });
        byte[] payload = new byte[1500];
        try (NsgWriter writer = NsgWriter.create(folder, Samples.DIMENSION, Samples.OPTIONS)) {
            for (int id = 2100; id > 0; id--) {
                Arrays.fill(payload, (byte) id);
                writer.add(id, Samples.vector(id), payload);
            }
            int failures = 0;
            for (left.set(0); catchThrowable(writer::commit) instanceof IOException; left.set(++failures)) {
                assertThat(Samples.files(root))
                        .allMatch(file -> !file.toString().endsWith(".seg"));
            }
            assertThat(failures).isGreaterThan(2);
        }
        try (NsgIndex index = NsgIndex.open(root)) {
            index.verify();
            assertThat(index.ids()).hasSize(2100).allMatch(id -> index.payload(id)[1499] == id.byteValue());
        }
    }

    @Test
    void aLargeSegmentIsSyncedAsItGrowsSoThatNoCommitWaitsBehindIt() throws IOException {
        List<Long> syncedSizes = new ArrayList<>(List.of(0L));
        Path folder = WatchedFiles.watch(root, (operation, path) -> {
            if (operation.equals("sync") && path.toString().endsWith(".seg")) {
                syncedSizes.add(Files.size(root.resolve(path.getFileName().toString())));
            }
        });
        try (NsgWriter writer = NsgWriter.create(folder, Samples.DIMENSION, Samples.OPTIONS)) {
            for (int id = 0; id < 30; id++) {
                writer.add(id, Samples.vector(id), new byte[1 << 20]);
            }
            writer.commit();
        }
        assertThat(syncedSizes.getLast()).isGreaterThan(30L << 20);
        for (int i = 1; i < syncedSizes.size(); i++) {
            assertThat(syncedSizes.get(i) - syncedSizes.get(i - 1)).isLessThanOrEqualTo(8L << 20);
        }
    }

    @Test
    void aMergeThatFailsAtAnyWriteLeavesItsRowsScannedAndHoldsUpNoCommit() throws IOException {
        AtomicInteger left = new AtomicInteger();
        try (NsgWriter writer = Samples.writer(failingMerges(left), 1)) {
            for (int from = 0; from < 6000; from += 2000) {
                Samples.add(writer, from % 4000, from % 4000 + 2000);
                writer.commit();
            }
            Samples.delete(writer, 2100, 4000);
            writer.commit();
            int failures = 0;
            for (; catchThrowable(writer::awaitMerges) instanceof IOException; left.set(++failures)) {
                assertThat(Samples.info(root).rows()).isEqualTo(2100);
                assertThat(Samples.info(root).segments()).allMatch(segment -> segment.maxDegree() == 0);
                assertThat(writer.status().waitingMerges()).isEqualTo(1);
                Samples.assertNoStrayFiles(root);
            }
            assertThat(failures).isGreaterThan(2);
        }
        assertThat(Samples.info(root).segments()).singleElement().matches(segment -> segment.maxDegree() > 0);
    }

    @Test
    void aMergeThatFailsAtAnyWriteLeavesTheGraphThatItWasReusing() throws IOException {
        AtomicInteger left = new AtomicInteger();
        try (NsgWriter writer = Samples.writer(failingMerges(left), 3000)) {
            Samples.delete(writer, 0, 900);
            writer.commit();
            int failures = 0;
            for (; catchThrowable(writer::awaitMerges) instanceof IOException; left.set(++failures)) {
                assertThat(Samples.info(root).segments()).singleElement().matches(segment -> segment.deleted() == 900);
                Samples.assertNoStrayFiles(root);
            }
            assertThat(failures).isGreaterThan(2);
        }
        assertThat(Samples.graphAge(root)).isEqualTo(1);
        assertThat(Samples.info(root).rows()).isEqualTo(2100);
    }

    @Test
    void aFailedAddMustBeRolledBackSoThatNoHalfRowIsCommitted() throws IOException {
        AtomicBoolean full = new AtomicBoolean();
        try (NsgWriter writer = Samples.writer(failing("write", full), 5)) {
            full.set(true);
            assertThatThrownBy(() -> writer.add(9, Samples.vector(9), new byte[3 << 20]))
                    .isInstanceOf(IOException.class);
            full.set(false);
            assertThatThrownBy(writer::commit).hasMessageContaining("rolled back");
            writer.rollback();
            Samples.add(writer, 5, 6);
            writer.commit();
        }
        assertThat(Samples.info(root).rows()).isEqualTo(6);
    }

    @Test
    void aFailedSyncEndsTheWriter() throws IOException {
        AtomicBoolean broken = new AtomicBoolean();
        try (NsgWriter writer = Samples.writer(failing("sync", broken), 5)) {
            Samples.add(writer, 5, 6);
            broken.set(true);
            assertThatThrownBy(writer::commit).isInstanceOf(SyncFailedException.class);
            broken.set(false);
            writer.rollback();
            assertThatThrownBy(writer::commit).hasMessageContaining("has ended");
        }
        assertThat(Samples.info(root).rows()).isEqualTo(5);
    }

    @Test
    void aRenameThatAReaderBlocksIsTriedAgain() throws IOException {
        AtomicInteger renames = new AtomicInteger();
        Path folder = WatchedFiles.watch(root, (operation, path) -> {
            if (operation.equals("rename") && renames.incrementAndGet() % 4 != 0) {
                throw new AccessDeniedException(path.toString());
            }
        });
        try (NsgWriter writer = Samples.writer(folder, 5)) {
            Samples.add(writer, 5, 6);
            writer.commit();
        }
        assertThat(renames).hasValue(8);
        assertThat(Samples.info(root).rows()).isEqualTo(6);
    }

    @Test
    void aMountThatNeverSyncsAFolderWorksButOneThatStopsEndsTheWriter() throws IOException {
        AtomicBoolean refusing = new AtomicBoolean(true);
        Path folder = WatchedFiles.watch(root.resolve("new"), (operation, path) -> {
            if (refusing.get() && operation.equals("sync") && Files.isDirectory(path)) {
                throw new IOException("Invalid argument");
            }
        });
        try (NsgWriter writer = Samples.writer(folder, 5)) {
            refusing.set(false);
            Samples.add(writer, 5, 6);
            writer.commit();
            refusing.set(true);
            writer.delete(0);
            assertThatThrownBy(writer::commit).isInstanceOf(SyncFailedException.class);
        }
        assertThat(Samples.info(folder).rows()).isEqualTo(6);
    }

    @Test
    void filesAreSyncedBeforeTheRenameAndDeletedOnlyAfterTheFolderIs() throws IOException {
        List<String> log = new ArrayList<>();
        Path folder = WatchedFiles.watch(root, (operation, path) -> {
            if (!operation.equals("read") && !operation.equals("create")) {
                log.add(operation + " " + root.relativize(path));
            }
        });
        try (NsgWriter writer = Samples.writer(folder, 1)) {
            log.clear();
            Samples.add(writer, 0, 1);
            writer.commit();
        }
        assertThat(log)
                .containsExactly(
                        "write nsg4j-2.seg",
                        "sync nsg4j-2.seg",
                        "write nsg4j-0.tmp",
                        "sync nsg4j-0.tmp",
                        "sync ",
                        "rename nsg4j.manifest",
                        "sync ",
                        "delete nsg4j-1.seg");
    }

    @Test
    void readersNeverWriteSoAReadOnlyFolderWorks() throws IOException {
        Samples.writer(root, 50).close();
        Path readOnly = WatchedFiles.watch(root, (operation, path) -> {
            if (!operation.equals("read")) {
                throw new AccessDeniedException(path.toString());
            }
        });
        try (NsgIndex index = NsgIndex.open(readOnly)) {
            index.preload();
            index.verify();
            assertThat(index.refresh()).isFalse();
            assertThat(index.search(Samples.vector(7), 1).id(0)).isEqualTo(7);
        }
    }

    @Test
    void aReaderThatMissesAFileRereadsTheManifest() throws IOException {
        try (NsgWriter writer = Samples.writer(root, 5)) {
            Path racing = WatchedFiles.watch(root, (operation, path) -> {
                if (path.endsWith("nsg4j-1.seg")) {
                    Samples.add(writer, 0, 9);
                    writer.commit();
                }
            });
            assertThat(Samples.info(racing).rows()).isEqualTo(9);
        }
    }

    /** The disk is full for merges once they have used up these writes. */
    private Path failingMerges(AtomicInteger left) {
        return WatchedFiles.watch(root, (operation, path) -> {
            boolean merging = Thread.currentThread().getName().equals("nsg4j-merge");
            if (merging && Set.of("create", "write").contains(operation) && left.getAndDecrement() <= 0) {
                throw new IOException("No space left on device");
            }
        });
    }

    private Path failing(String failed, AtomicBoolean now) {
        return WatchedFiles.watch(root, (operation, path) -> {
            if (now.get() && operation.equals(failed)) {
                throw new IOException("Input/output error");
            }
        });
    }

    /** Leaves in the list the last acknowledged state, or null for none, and the one that was being committed. */
    private static @Nullable IOException play(List<Model> allowed, Path folder) {
        allowed.add(null);
        Random random = new Random(1);
        Model model = new Model();
        try (NsgWriter writer = NsgWriter.create(folder, Samples.DIMENSION, Samples.OPTIONS)) {
            for (int changes : CHANGES) {
                model.change(random, changes, writer);
                allowed.add(model.copy());
                writer.commit();
                allowed.removeFirst();
                writer.awaitMerges();
            }
            Samples.delete(writer, 0, 400);
            model.deleteIds(0, 400);
            allowed.add(model);
            writer.commit();
            allowed.removeFirst();
            writer.compact();
            return null;
        } catch (IOException e) {
            return e;
        }
    }

    private static void assertRecovers(Path folder, List<Model> allowed) throws IOException {
        if (!NsgIndex.exists(folder)) {
            assertThat(allowed).containsNull();
            assertThat(Files.exists(folder) ? Samples.files(folder) : List.<Path>of())
                    .allMatch(file -> file.endsWith("nsg4j.lock"));
            return;
        }
        try (NsgIndex index = NsgIndex.open(folder)) {
            index.verify();
            assertThat(allowed)
                    .filteredOn(model -> model != null && model.sameIds(index))
                    .isNotEmpty()
                    .anySatisfy(model -> model.assertMatches(index, new Random(1)));
        }
        NsgWriter.open(folder).close();
        Samples.assertNoStrayFiles(folder);
    }
}
