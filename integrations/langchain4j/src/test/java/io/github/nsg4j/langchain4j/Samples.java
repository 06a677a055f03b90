package io.github.nsg4j.langchain4j;

import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.output.Response;
import dev.langchain4j.store.embedding.EmbeddingMatch;
import dev.langchain4j.store.embedding.EmbeddingSearchRequest;
import dev.langchain4j.store.embedding.EmbeddingStore;
import dev.langchain4j.store.embedding.filter.Filter;
import java.util.List;
import java.util.Random;

/** Seeded embeddings, and short ways to search. */
final class Samples {
    static final int DIMENSION = 24;

    /** Gives each text an embedding of its own, which is all that LangChain4j's suites ask of a model. */
    static final EmbeddingModel MODEL = new EmbeddingModel() {
        @Override
        public Response<List<Embedding>> embedAll(List<TextSegment> segments) {
            return Response.from(
                    segments.stream().map(segment -> embedding(segment.text())).toList());
        }
    };

    private Samples() {}

    static Embedding embedding(String text) {
        return embedding(new Random(text.hashCode()));
    }

    static Embedding embedding(Random random) {
        float[] vector = new float[DIMENSION];
        for (int i = 0; i < vector.length; i++) {
            vector[i] = (float) random.nextGaussian();
        }
        return new Embedding(vector);
    }

    static List<EmbeddingMatch<TextSegment>> top(
            EmbeddingStore<TextSegment> store, Embedding query, int count, Filter filter) {
        return store.search(new EmbeddingSearchRequest(query, count, 0.0, filter))
                .matches();
    }

    static List<String> ids(List<EmbeddingMatch<TextSegment>> matches) {
        return matches.stream().map(EmbeddingMatch::embeddingId).toList();
    }

    /** The ids of all entries that pass, sorted. */
    static List<String> passing(EmbeddingStore<TextSegment> store, Filter filter) {
        return ids(top(store, embedding("anything"), Integer.MAX_VALUE, filter)).stream()
                .sorted()
                .toList();
    }
}
