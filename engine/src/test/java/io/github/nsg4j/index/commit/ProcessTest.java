package io.github.nsg4j.index.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.index.Samples;
import io.github.nsg4j.index.write.Model;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(900)
class ProcessTest {
    @TempDir
    Path folder;

    @Test
    void aKilledWriterLeavesAWholeCommitAndNoLock() throws Exception {
        kill(folder, 0, 4);
    }

    @Tag("slow")
    @Test
    void soDoTwoHundred() throws Exception {
        for (int run = 0; run < 40; run++) {
            kill(folder.resolve("run" + run), run, 5);
        }
    }

    @Test
    void aSecondWriterIsRefusedAndTheRefusalLeavesTheLockInPlace() throws Exception {
        try (NsgWriter _ = Samples.writer(folder, 1)) {
            assertThatThrownBy(() -> NsgWriter.open(folder.resolve(".")))
                    .hasMessageContainingAll("another writer", "this process");
            Process other = start("lock", folder, 0);
            assertThat(other.inputReader().readLine()).contains(folder.toString(), "another writer", "another process");
            assertThat(other.waitFor()).isZero();
        }
        NsgWriter.open(folder).close();
    }

    @Test
    void readerProcessesSeeOnlyWholeCommitsWhileTheWriterReplacesTheirFiles() throws Exception {
        try (NsgWriter writer = Samples.writer(folder, 0)) {
            List<Process> readers = List.of(start("read", folder, 0), start("read", folder, 0));
            try {
                for (int commit = 1; readers.stream().anyMatch(Process::isAlive); commit++) {
                    for (int id = 0; id < 10; id++) {
                        writer.add(
                                id,
                                Samples.vector(id),
                                ByteBuffer.allocate(10_000).putInt(commit).array());
                    }
                    writer.commit();
                }
                assertThat(readers).allMatch(reader -> reader.exitValue() == 0);
            } finally {
                readers.forEach(Process::destroyForcibly);
            }
        }
    }

    @Test
    void stagedRowsNeedNoHeap() throws Exception {
        assertThat(start("stage", folder, 0).waitFor()).isZero();
        assertThat(Samples.info(folder).rows()).isEqualTo(500);
    }

    private static void kill(Path folder, long seed, int times) throws Exception {
        Random random = new Random(seed);
        Model model = new Model();
        int commit = 0;
        try (NsgWriter first = Samples.writer(folder, 0)) {
            Child.change(model, commit++, first);
            first.commit();
        }
        for (int i = 0; i < times; i++) {
            Process writer = start("write", folder, commit);
            int acknowledged;
            try (BufferedReader lines = writer.inputReader()) {
                assertThat(lines.readLine()).isEqualTo("open");
                LockSupport.parkNanos(random.nextLong(600_000_000));
                writer.toHandle().destroyForcibly();
                writer.waitFor();
                acknowledged = (int) lines.lines().count();
            } finally {
                writer.destroyForcibly();
            }
            for (; acknowledged > 0; acknowledged--) {
                Child.change(model, commit++, null);
            }
            try (NsgIndex index = NsgIndex.open(folder)) {
                if (index.contains(Child.marker(commit))) {
                    Child.change(model, commit++, null);
                }
                index.verify();
                model.assertMatches(index, random);
            }
        }
        NsgWriter.open(folder).close();
        Samples.assertNoStrayFiles(folder);
        assertThat(Samples.info(folder).segments())
                .allMatch(segment -> segment.rows() < 2000 || segment.maxDegree() > 0);
    }

    private static Process start(String job, Path folder, int firstCommit) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new ProcessBuilder(
                        java,
                        "-Xmx48m",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:-UsePerfData",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Child.class.getName(),
                        job,
                        folder.toString(),
                        Integer.toString(firstCommit))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    /** The other process. */
    static final class Child {
        private Child() {}

        public static void main(String[] arguments) throws IOException {
            Path folder = Path.of(arguments[1]);
            switch (arguments[0]) {
                case "write" -> write(folder, Integer.parseInt(arguments[2]));
                case "read" -> read(folder);
                case "stage" -> stage(folder);
                default -> System.out.println(catchThrowable(() -> NsgWriter.open(folder)));
            }
        }

        /** An id that only this commit adds, and nothing deletes. */
        static long marker(int commit) {
            return -1000L - commit;
        }

        /** The first gives the index a graph, and the second wears it out, so that early kills meet a merge that reuses it. */
        static void change(Model model, int commit, @Nullable NsgWriter writer) throws IOException {
            Random random = new Random(commit);
            for (int row = 0; commit < 2 && row < (commit == 0 ? 3000 : 800); row++) {
                model.add(row, new Model.Entry(random.nextInt(20_000), ""), writer);
            }
            model.change(random, commit % 40 == 7 ? 7000 : random.nextInt(20), writer);
            model.add(marker(commit), new Model.Entry(commit, ""), writer);
        }

        private static void write(Path folder, int first) throws IOException {
            Model model = new Model();
            for (int commit = 0; commit < first; commit++) {
                change(model, commit, null);
            }
            try (NsgWriter writer = NsgWriter.open(folder)) {
                System.out.println("open");
                // The stream reports an error once the test has gone.
                for (int commit = first; !System.out.checkError(); commit++) {
                    change(model, commit, writer);
                    writer.commit();
                    System.out.println(commit);
                }
            }
        }

        private static void read(Path folder) throws IOException {
            try (NsgIndex index = NsgIndex.open(folder)) {
                int last = 0;
                for (int seen = 0; seen < 30; ) {
                    if (index.refresh()) {
                        int commit = ByteBuffer.wrap(index.payload(0)).getInt();
                        assertThat(commit).isGreaterThan(last);
                        assertThat(Samples.ids(index.search(Samples.vector(3), 20)))
                                .hasSize(10)
                                .startsWith(3L)
                                .allMatch(
                                        id -> ByteBuffer.wrap(index.payload(id)).getInt() == commit);
                        last = commit;
                        seen++;
                    }
                }
            }
        }

        /** Twice the heap in vectors, keys and payloads, nearly all of them replaced before the commit. */
        private static void stage(Path folder) throws IOException {
            try (NsgWriter writer = NsgWriter.create(folder, 32, Samples.OPTIONS)) {
                for (int row = 0; row < 400_000; row++) {
                    writer.add("key " + row % 500, new float[32], new byte[100]);
                }
                writer.commit();
            }
        }
    }
}
