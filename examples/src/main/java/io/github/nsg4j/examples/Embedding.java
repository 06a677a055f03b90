package io.github.nsg4j.examples;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.SearchOptions;
import java.io.IOException;
import java.nio.file.Path;

/** Builds an index inside an application, searches it, and changes it while it is open. */
public final class Embedding {
    private Embedding() {}

    /** Takes the folder for the new index. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        try (NsgWriter writer = NsgWriter.create(folder, RandomVectors.DIMENSION, BuildOptions.of(Metric.COSINE))) {
            for (long id = 0; id < 5_000; id++) {
                writer.add(id, RandomVectors.of(id));
            }
            writer.commit();
        }

        float[] query = RandomVectors.of(42);
        try (NsgIndex index = NsgIndex.open(folder)) {
            System.out.println("nearest: " + index.search(query, 3));
            SearchOptions oddIds = SearchOptions.top(3).withRecall(0.99).withFilter(id -> id % 2 == 1);
            System.out.println("nearest with odd ids: " + index.search(query, oddIds));

            try (NsgWriter writer = NsgWriter.open(folder)) {
                writer.delete(42);
                writer.commit();
            }
            index.refresh();
            System.out.println("after deleting 42: " + index.search(query, 3));
        }
    }
}
