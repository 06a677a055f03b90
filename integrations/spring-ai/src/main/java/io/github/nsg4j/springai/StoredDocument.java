package io.github.nsg4j.springai;

import io.github.nsg4j.Row;
import java.util.Map;
import java.util.Objects;
import org.springframework.ai.document.Document;
import org.springframework.ai.document.DocumentMetadata;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/** A document's text and metadata, which a row's payload holds as JSON. */
record StoredDocument(String text, Map<String, Object> metadata) {
    private static final JsonMapper JSON = JsonMapper.builder().build();
    private static final ObjectReader READER = JSON.readerFor(StoredDocument.class);

    /** The attributes are made from the JSON, so that a filter tests the very values that a search returns. */
    static Row row(Document document, float[] embedding) {
        try {
            byte[] payload = JSON.writeValueAsBytes(
                    new StoredDocument(Objects.requireNonNull(document.getText()), document.getMetadata()));
            return Row.of(document.getId(), embedding)
                    .withPayload(payload)
                    .withAll(MetadataAttributes.of(read(payload).metadata));
        } catch (JacksonException e) {
            throw new IllegalArgumentException("its metadata cannot be stored as JSON: " + e.getOriginalMessage(), e);
        }
    }

    static Document found(String id, byte[] payload, double distance) {
        StoredDocument stored = read(payload);
        stored.metadata.put(DocumentMetadata.DISTANCE.value(), distance);
        return Document.builder()
                .id(id)
                .text(stored.text)
                .metadata(stored.metadata)
                .score(1 - distance)
                .build();
    }

    /** What a value would be if it were stored and read back: an enum or a UUID becomes text. */
    static Object asStored(Object value) {
        return JSON.readValue(JSON.writeValueAsBytes(value), Object.class);
    }

    private static StoredDocument read(byte[] payload) {
        return READER.readValue(payload);
    }
}
