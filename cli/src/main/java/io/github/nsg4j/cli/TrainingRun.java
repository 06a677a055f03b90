package io.github.nsg4j.cli;

import io.github.nsg4j.cli.output.Terminal;
import io.github.nsg4j.cli.process.Cancellation;
import io.github.nsg4j.cli.process.TemporaryFolder;
import io.github.nsg4j.evaltools.SyntheticVectors;
import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** Runs the common commands on a tiny index, so that the launcher can archive the classes they load. */
final class TrainingRun {
    private static final int DIMENSION = 16;
    /** Enough for the segment to get a graph. */
    private static final int ROWS = 2_100;

    private TrainingRun() {}

    public static void main(String[] arguments) throws IOException {
        runCommands();
        // Exiting loads classes too.
        System.exit(0);
    }

    static void runCommands() throws IOException {
        try (Cancellation _ = new Cancellation();
                TemporaryFolder folder = new TemporaryFolder()) {
            Path hdf5 = folder.path().resolve("data.hdf5");
            Path fvecs = folder.path().resolve("query.fvecs");
            Path csv = folder.path().resolve("query.csv");
            Path npy = folder.path().resolve("found.npy");
            Path index = folder.path().resolve("index");
            writeFiles(hdf5, fvecs, csv);
            run("build", hdf5, "-o", index);
            run("search", index, hdf5, "--json");
            run("search", index, csv, "--output-format", "csv");
            run("search", index, fvecs, "-k", DIMENSION, "-o", npy);
            run("search", index, npy, "-o", folder.path().resolve("found.ivecs"));
            run("search", index, "--like", 0);
            run("info", index);
            run("verify", index);
            run("--help");
        }
    }

    private static void writeFiles(Path hdf5, Path fvecs, Path csv) throws IOException {
        SyntheticVectors vectors = new SyntheticVectors(DIMENSION, 1);
        try (WritableHdfFile file = HdfFile.write(hdf5)) {
            file.putAttribute("distance", "euclidean");
            file.putDataset("train", vectors.next(ROWS));
            file.putDataset("test", vectors.next(2));
        }
        float[] query = vectors.next();
        ByteBuffer bytes = ByteBuffer.allocate(4 + 4 * DIMENSION).order(ByteOrder.LITTLE_ENDIAN);
        bytes.putInt(DIMENSION).asFloatBuffer().put(query);
        Files.write(fvecs, bytes.array());
        Files.writeString(csv, Arrays.toString(query).replaceAll("[\\[\\] ]", ""));
    }

    private static void run(Object... words) throws IOException {
        String[] arguments = Stream.of(words).map(String::valueOf).toArray(String[]::new);
        if (Main.run(new Terminal(OutputStream.nullOutputStream(), System.err, false), arguments) != 0) {
            throw new IOException("nsg " + String.join(" ", arguments) + " failed");
        }
    }
}
