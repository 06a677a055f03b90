package io.github.nsg4j.langchain4j;

import dev.langchain4j.data.segment.TextSegment;
import io.github.nsg4j.Filter;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.Row;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.PrimitiveIterator;
import java.util.UUID;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * How metadata is indexed by the engine. An attribute has one type and a metadata key need not, so a key has an attribute
 * for each kind of value. The {@link SegmentPayload} stays the record of what was given.
 */
final class MetadataAttributes {
    /** Says whether a row's attributes hold its metadata. Rows that version 0.1.0 wrote lack it. */
    static final String STATE = "metadata";

    private static final String INDEXED = "indexed";
    private static final String UNINDEXED = "unindexed";
    private static final String NO_SEGMENT = "none";

    static final Filter IS_INDEXED = Filter.equal(STATE, INDEXED);

    /** The rows whose payloads must be read to know their metadata. */
    static final Filter IS_UNINDEXED = Filter.isNull(STATE).or(Filter.equal(STATE, UNINDEXED));

    enum Kind {
        TEXT("text."),
        UUID_TEXT("uuid."),
        WHOLE("whole."),
        DECIMAL("decimal.");

        private final String prefix;

        Kind(String prefix) {
            this.prefix = prefix;
        }

        String attribute(String key) {
            return prefix + key;
        }
    }

    private MetadataAttributes() {}

    static void add(NsgWriter writer, String id, float[] vector, @Nullable TextSegment segment) throws IOException {
        Row row = Row.of(id, vector).withPayload(SegmentPayload.of(segment));
        if (segment == null) {
            writer.add(row.with(STATE, NO_SEGMENT));
            return;
        }
        try {
            writer.add(row.withAll(attributesOf(segment)));
        } catch (IllegalArgumentException beyondAttributes) {
            // Such as NaN, or one key too many. If the vector is at fault, it is refused again.
            writer.add(row.with(STATE, UNINDEXED));
        }
    }

    /** Adds again, with attributes, the entries that version 0.1.0 wrote without. */
    static void upgrade(NsgIndex index, NsgWriter writer) throws IOException {
        try (LongStream old =
                index.attributeTypes().containsKey(STATE) ? index.ids(Filter.isNull(STATE)) : index.ids()) {
            for (PrimitiveIterator.OfLong ids = old.iterator(); ids.hasNext(); ) {
                long id = ids.nextLong();
                Optional<String> key = index.key(id);
                // Any other row is another program's, and is left alone.
                if (key.isPresent() && index.attributes(id).isEmpty()) {
                    add(writer, key.get(), index.vector(id), SegmentPayload.segment(index.payload(id)));
                }
            }
        }
    }

    private static Map<String, Object> attributesOf(TextSegment segment) {
        Map<String, Object> attributes = new LinkedHashMap<>(Map.of(STATE, INDEXED));
        segment.metadata().toMap().forEach((key, value) -> {
            switch (value) {
                case Integer _, Long _ -> attributes.put(Kind.WHOLE.attribute(key), value);
                case Float _, Double _ -> attributes.put(Kind.DECIMAL.attribute(key), value);
                case UUID _ -> attributes.put(Kind.UUID_TEXT.attribute(key), value.toString());
                default -> attributes.put(Kind.TEXT.attribute(key), value);
            }
        });
        return attributes;
    }
}
