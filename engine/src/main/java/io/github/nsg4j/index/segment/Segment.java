package io.github.nsg4j.index.segment;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.CorruptIndexException;
import io.github.nsg4j.attribute.AttributeSchema;
import io.github.nsg4j.attribute.Columns;
import io.github.nsg4j.attribute.Condition;
import io.github.nsg4j.attribute.FilterEvaluator;
import io.github.nsg4j.attribute.RowRecord;
import io.github.nsg4j.search.VectorIndex;
import io.github.nsg4j.store.Blobs;
import io.github.nsg4j.store.CorruptFileException;
import io.github.nsg4j.store.FileRef;
import io.github.nsg4j.store.RowList;
import io.github.nsg4j.store.SectionFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** An open segment file: immutable rows in id order. It is unmapped when the last commit that lists it is released. */
public final class Segment extends RefCounted {
    /** The names of {@link Blobs}: each row's key in UTF-8, its payload, and its {@link RowRecord}. */
    public static final String KEYS = "key";

    public static final String PAYLOADS = "payload";
    public static final String ATTRIBUTES = "attribute";

    /** The rows that have a key, in the order of their keys' unsigned bytes (4 bytes each). */
    public static final String KEY_ORDER = "key.order";

    /** The options that shaped the graph, as in {@link StoredOptions}. A segment that is scanned has none. */
    public static final String SETTINGS = "settings";

    /** See {@link #graphAge} (1 byte). */
    public static final String AGE = "age";

    public final FileRef reference;
    public final SectionFile file;
    public final VectorIndex vectors;
    public final IdTable ids;
    private final Blobs keys;
    private final RowList keyOrder;
    private final Blobs payloads;
    private final Blobs attributes;
    private final Columns columns;
    private final Residence residence;

    private Segment(FileRef reference, SectionFile file, long memory) {
        this.reference = reference;
        this.file = file;
        if (!file.isMapped()) {
            file.verify();
        }
        vectors = VectorIndex.open(file);
        ids = new IdTable(file);
        keys = Blobs.open(file, KEYS);
        keyOrder = keys.isEmpty() ? RowList.ascending(0) : RowList.stored(file.section(KEY_ORDER));
        payloads = Blobs.open(file, PAYLOADS);
        attributes = Blobs.open(file, ATTRIBUTES);
        columns = new Columns(file);
        residence = residenceIn(memory);
        if (residence == Residence.WALKED) {
            vectors.readAheadForWalks();
        }
    }

    /** Opens a segment that may count on this many bytes of memory. */
    public static Segment open(Path folder, FileRef reference, long memory) throws IOException {
        SectionFile file;
        try {
            file = reference.open(folder, reference.size() > memory);
        } catch (CorruptFileException e) {
            throw Corruption.of(e);
        }
        try {
            return new Segment(reference, file, memory);
        } catch (RuntimeException e) {
            try (file) {
                throw Corruption.explain(file, e);
            }
        }
    }

    public int rows() {
        return ids.rows();
    }

    /** Whether building its rows with these options would give a graph of another kind. */
    public boolean isShapedOtherwiseThan(BuildOptions options) {
        return file.has(SETTINGS)
                && read(() -> !file.checkedBuffer(SETTINGS).equals(ByteBuffer.wrap(StoredOptions.ofGraph(options))));
    }

    /** Through how many merges its edges have been carried. Empty unless it has a graph of the builder's own. */
    public OptionalInt graphAge() {
        return file.has(AGE) && vectors.hasGraph()
                ? OptionalInt.of(read(() -> file.checkedBuffer(AGE).get()))
                : OptionalInt.empty();
    }

    public boolean hasKeys() {
        return !keys.isEmpty();
    }

    /** The row with this key, deleted or not, or -1. */
    public int rowOfKey(byte[] key) {
        return read(() -> keys.find(keyOrder, key));
    }

    public byte[] key(int row) {
        return read(() -> keys.get(row));
    }

    public byte[] payload(int row) {
        return read(() -> payloads.get(row));
    }

    /** A row's {@link RowRecord}. */
    public byte[] attributeRecord(int row) {
        return read(() -> attributes.get(row));
    }

    public Map<String, Object> attributes(int row, AttributeSchema schema, Predicate<String> wanted) {
        return read(() -> RowRecord.decode(attributes.get(row), schema, wanted));
    }

    /** A bit for each row, deleted or not, set where it passes a filter that has been checked against the schema. */
    public long[] passing(Condition condition, AttributeSchema schema) {
        return read(() -> new FilterEvaluator(rows(), columns, attributes, schema).passing(condition));
    }

    public float[] vector(int row, float[] out) {
        return read(() -> {
            vectors.vector(row, out);
            return out;
        });
    }

    /** Whether opening it with this much memory would read it in the same way. */
    public boolean isReadAsSuits(long memory) {
        return residenceIn(memory) == residence;
    }

    /** Reads, and checks, as much as its memory holds. */
    public void preload() {
        read(() -> {
            switch (residence) {
                case WHOLE -> file.verify();
                case WALKED -> vectors.nsg().walked().forEach(file::verifySectionOf);
                case NONE -> {}
            }
            return this;
        });
    }

    public void verifyChecksums(boolean unloading) {
        read(() -> {
            file.verify(unloading);
            return this;
        });
    }

    /** Checks the bytes, then that they make a sound graph and sorted tables. */
    public void verify() {
        verifyChecksums(false);
        try {
            vectors.verify();
        } catch (IllegalStateException unsound) {
            throw new CorruptIndexException(file.path(), String.valueOf(unsound.getMessage()), unsound);
        }
        require(vectors.rows() == rows(), "it has ids and vectors for different numbers of rows");
        for (int row = 1; row < rows(); row++) {
            require(ids.id(row - 1) < ids.id(row), "its ids are out of order");
        }
        for (int i = 1; i < keyOrder.size(); i++) {
            require(keys.compare(keyOrder.get(i - 1), keyOrder.get(i)) < 0, "its keys are out of order");
        }
    }

    /** Runs code that follows offsets in the file. The JVM reports a mapping that was cut short as InternalError. */
    public <T> T read(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (RuntimeException | InternalError e) {
            throw Corruption.explain(file, e);
        }
    }

    @Override
    protected void dispose() {
        file.close();
    }

    private Residence residenceIn(long memory) {
        if (file.size() <= memory || !file.isMapped()) {
            return Residence.WHOLE;
        }
        return vectors.residentBytes() <= memory ? Residence.WALKED : Residence.NONE;
    }

    private void require(boolean sound, String fault) {
        if (!sound) {
            throw new CorruptIndexException(file.path(), fault, null);
        }
    }
}
