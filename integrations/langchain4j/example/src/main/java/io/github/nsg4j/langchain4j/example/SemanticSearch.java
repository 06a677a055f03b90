package io.github.nsg4j.langchain4j.example;

import static dev.langchain4j.store.embedding.filter.MetadataFilterBuilder.metadataKey;

import dev.langchain4j.data.document.Document;
import dev.langchain4j.data.document.DocumentSplitter;
import dev.langchain4j.data.document.Metadata;
import dev.langchain4j.data.document.splitter.DocumentSplitters;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.embedding.onnx.allminilml6v2.AllMiniLmL6V2EmbeddingModel;
import dev.langchain4j.store.embedding.EmbeddingMatch;
import dev.langchain4j.store.embedding.EmbeddingSearchRequest;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.langchain4j.NsgEmbeddingStore;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** Semantic search over folders of text files, with a model that runs inside this process. */
public final class SemanticSearch {
    private static final String USAGE = """
            usage: semantic-search index STORE FOLDER     reads the folder's .txt and .md files
                   semantic-search ask STORE QUESTION     prints the five best passages""";

    private final DocumentSplitter splitter = DocumentSplitters.recursive(600, 60);
    private final EmbeddingModel model;
    private final NsgEmbeddingStore store;

    SemanticSearch(NsgEmbeddingStore store) {
        // Otherwise the tokenizer's library (DJL) may use the network, to report its use.
        System.setProperty("ai.djl.offline", "true");
        this.model = new AllMiniLmL6V2EmbeddingModel();
        this.store = store;
    }

    /** Runs one of the two commands. */
    public static void main(String[] args) {
        if (args.length != 3 || !List.of("index", "ask").contains(args[0]) || args[2].isBlank()) {
            System.err.println(USAGE);
            System.exit(2);
        }
        try {
            run(args[0].equals("index"), Path.of(args[1]), args[2]);
        } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
            System.err.println("semantic-search: " + e.getMessage());
            System.exit(1);
        }
    }

    private static void run(boolean indexing, Path storeFolder, String argument) throws IOException {
        if (indexing && !Files.isDirectory(Path.of(argument))) {
            throw new NoSuchFileException(argument, null, "not a folder");
        }
        if (!indexing && !NsgIndex.exists(storeFolder)) {
            throw new NoSuchFileException(storeFolder.toString(), null, "no store here; run 'index' first");
        }
        try (NsgEmbeddingStore store = NsgEmbeddingStore.open(storeFolder)) {
            SemanticSearch search = new SemanticSearch(store);
            if (indexing) {
                System.out.println("Indexed " + search.index(Path.of(argument)) + " passages.");
                return;
            }
            for (EmbeddingMatch<TextSegment> match : search.ask(argument)) {
                TextSegment passage = match.embedded();
                System.out.printf(
                        "%.3f  %s%n       %s%n",
                        match.score(),
                        oneLine(String.valueOf(passage.metadata().getString("file"))),
                        oneLine(passage.text()));
            }
        }
    }

    /** Replaces what the store holds from this folder, and gives the number of passages. */
    int index(Path folder) throws IOException {
        Path root = folder.toRealPath();
        UUID run = UUID.randomUUID();
        List<TextSegment> passages = new ArrayList<>();
        try (Stream<Path> tree = Files.walk(root)) {
            for (Path file : tree.filter(SemanticSearch::isText).sorted().toList()) {
                String text = read(file);
                if (!text.isBlank()) {
                    Metadata metadata = Metadata.from("file", file.toString()).put("run", run);
                    passages.addAll(splitter.split(Document.from(text, metadata)));
                }
            }
        }
        if (!passages.isEmpty()) {
            store.addAll(model.embedAll(passages).content(), passages);
        }
        // The old passages go last, so that a failure above loses nothing. Their paths start with the folder's.
        String prefix = root + File.separator;
        store.removeAll(metadataKey("file")
                .isGreaterThan(prefix)
                .and(metadataKey("file").isLessThan(prefix + Character.MAX_VALUE))
                .and(metadataKey("run").isNotEqualTo(run)));
        return passages.size();
    }

    List<EmbeddingMatch<TextSegment>> ask(String question) {
        return store.search(EmbeddingSearchRequest.builder()
                        .queryEmbedding(model.embed(question).content())
                        .maxResults(5)
                        .build())
                .matches();
    }

    private static boolean isText(Path file) {
        return Files.isRegularFile(file) && file.toString().matches("(?is).*\\.(txt|md)");
    }

    private static String read(Path file) throws IOException {
        try {
            return Files.readString(file).replaceFirst("^\uFEFF", "").replace("\r\n", "\n");
        } catch (CharacterCodingException e) {
            throw new IOException(file + " is not UTF-8 text; save it as UTF-8", e);
        }
    }

    private static String oneLine(String text) {
        return text.replaceAll("[\\s\\p{Cc}]+", " ");
    }
}
