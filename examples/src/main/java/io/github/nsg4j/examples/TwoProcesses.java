package io.github.nsg4j.examples;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** One process commits batches of rows while another searches the same folder. They share nothing else. */
public final class TwoProcesses {
    private static final int BATCHES = 5;
    private static final int BATCH_ROWS = 500;

    private TwoProcesses() {}

    /** Takes the folder for the new index. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path folder = Path.of(arguments[0]);
        try (NsgWriter writer = NsgWriter.create(folder, RandomVectors.DIMENSION, BuildOptions.of(Metric.L2))) {
            writer.commit(); // An empty index, so that there is one to open.
        }
        Process writer = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--add-modules=jdk.incubator.vector",
                        "--class-path=" + System.getProperty("java.class.path"),
                        Writer.class.getName(),
                        folder.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (NsgIndex index = NsgIndex.open(folder)) {
            float[] query = RandomVectors.of(BATCHES * BATCH_ROWS - 1);
            for (boolean finished = false; !finished; ) {
                finished = writer.waitFor(50, TimeUnit.MILLISECONDS);
                if (index.refresh()) {
                    System.out.println(index.size() + " rows, nearest: " + index.search(query, 1));
                }
            }
        }
        if (writer.exitValue() != 0) {
            throw new IOException("the writing process failed");
        }
    }

    /** The other process. */
    static final class Writer {
        private Writer() {}

        public static void main(String[] arguments) throws IOException {
            try (NsgWriter writer = NsgWriter.open(Path.of(arguments[0]))) {
                for (long id = 0; id < BATCHES * BATCH_ROWS; id++) {
                    writer.add(id, RandomVectors.of(id));
                    if ((id + 1) % BATCH_ROWS == 0) {
                        writer.commit();
                    }
                }
            }
        }
    }
}
