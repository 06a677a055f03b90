package io.github.nsg4j.index.read;

import io.github.nsg4j.index.commit.Manifest;
import io.github.nsg4j.index.segment.Keys;
import io.github.nsg4j.index.segment.Segment;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Where a row lies, and what it holds. Valid while its view is. */
public record StoredRow(int shard, Manifest.Header header, Segment segment, int row) {
    public long id() {
        return segment.read(() -> segment.ids.id(row));
    }

    /** As it is stored. */
    public float[] vector() {
        return segment.vector(row, new float[header.schema.dimension()]);
    }

    /** Empty if there is none. */
    public byte[] payload() {
        return segment.payload(row);
    }

    public Optional<String> key() {
        byte[] key = segment.key(row);
        return key.length == 0 ? Optional.empty() : Optional.of(Keys.decode(key));
    }

    public Map<String, Object> attributes(Predicate<String> wanted) {
        return segment.attributes(row, header.attributes, wanted);
    }
}
