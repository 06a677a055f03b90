package io.github.nsg4j.cli.input;

import io.github.nsg4j.Hits;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.cli.output.RowName;
import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.VectorReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A batch of queries, each with its name and its place in the file. */
public final class Queries {
    private final List<float[]> vectors = new ArrayList<>();
    private final List<RowName> names = new ArrayList<>();
    private final List<String> places = new ArrayList<>();

    /** Reads up to {@code limit} queries, of which the first is at position {@code first} in the file. */
    public static Queries read(VectorReader reader, long first, int limit) throws IOException {
        Queries batch = new Queries();
        for (float[] vector = new float[reader.dimension()]; batch.size() < limit && reader.next(vector); ) {
            batch.add(vector.clone(), RowName.ofCell(reader.label(), first + batch.size()), reader.place());
        }
        return batch;
    }

    public static Queries of(float[][] vectors) {
        Queries batch = new Queries();
        for (float[] vector : vectors) {
            batch.add(vector, new RowName(batch.size(), null), "query " + batch.size());
        }
        return batch;
    }

    private void add(float[] vector, RowName name, String place) {
        vectors.add(vector);
        names.add(name);
        places.add(place);
    }

    public int size() {
        return vectors.size();
    }

    public RowName name(int i) {
        return names.get(i);
    }

    public float[][] vectors() {
        return vectors.toArray(float[][]::new);
    }

    /** Searches for the queries from {@code from} up to {@code to}; one that the index refuses is named by its place. */
    public List<Hits> search(NsgIndex index, int from, int to, SearchOptions options, int threads)
            throws BadInputException {
        if (to - from == 1) {
            return List.of(search(index, from, options));
        }
        try {
            return index.searchAll(vectors.subList(from, to).toArray(float[][]::new), options, threads);
        } catch (IllegalArgumentException refused) {
            for (int i = from; i < to; i++) {
                search(index, i, options);
            }
            throw refused;
        }
    }

    public Hits search(NsgIndex index, int i, SearchOptions options) throws BadInputException {
        try {
            return index.search(vectors.get(i), options);
        } catch (IllegalArgumentException refused) {
            throw new BadInputException(places.get(i), String.valueOf(refused.getMessage()));
        }
    }
}
