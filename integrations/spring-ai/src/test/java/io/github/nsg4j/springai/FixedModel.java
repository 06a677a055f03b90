package io.github.nsg4j.springai;

import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.springframework.ai.document.Document;
import org.springframework.ai.embedding.Embedding;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.embedding.EmbeddingRequest;
import org.springframework.ai.embedding.EmbeddingResponse;

/** An embedding model that is a plain function. */
public record FixedModel(Function<String, float[]> function) implements EmbeddingModel {
    /** Sums a seeded random vector for each word, so that texts which share words are near. */
    public static FixedModel ofWords(int dimension) {
        return new FixedModel(text -> {
            float[] sum = new float[dimension];
            for (String word : text.toLowerCase(Locale.ROOT).split(" ", -1)) {
                Random random = new Random(word.hashCode() * 0x9E3779B97F4A7C15L);
                for (int d = 0; d < dimension; d++) {
                    sum[d] += (float) random.nextGaussian();
                }
            }
            return sum;
        });
    }

    @Override
    public EmbeddingResponse call(EmbeddingRequest request) {
        List<String> texts = request.getInstructions();
        return new EmbeddingResponse(IntStream.range(0, texts.size())
                .mapToObj(i -> new Embedding(embed(texts.get(i)), i))
                .toList());
    }

    @Override
    public float[] embed(String text) {
        return function.apply(text);
    }

    @Override
    public float[] embed(Document document) {
        return embed(document.getText());
    }
}
