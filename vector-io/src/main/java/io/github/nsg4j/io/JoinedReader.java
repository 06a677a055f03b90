package io.github.nsg4j.io;

import io.github.nsg4j.io.file.PartFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Reads a {@link VectorInput}'s files one after another, taking the ids from a file of their own if there is one. */
final class JoinedReader implements VectorReader {
    private final VectorInput input;
    private final Iterator<PartFile> parts;
    private final @Nullable IdFile ids;
    private PartFile part;
    private VectorReader reader;
    private @Nullable String id;
    private long rowsRead;

    JoinedReader(VectorInput input, List<PartFile> files, @Nullable Path idFile) throws IOException {
        this.input = input;
        parts = files.iterator();
        part = parts.next();
        reader = input.open(part);
        try {
            ids = idFile == null ? null : IdFile.open(idFile);
        } catch (IOException | RuntimeException e) {
            reader.close();
            throw e;
        }
    }

    @Override
    public int dimension() {
        return input.dimension();
    }

    @Override
    public OptionalLong rows() {
        return input.rows();
    }

    @Override
    public List<StatedMetric> statedMetrics() {
        return input.statedMetrics();
    }

    @Override
    public boolean next(float[] out) throws IOException {
        boolean found = reader.next(out);
        while (!found && parts.hasNext()) {
            reader.close();
            part = parts.next();
            reader = input.open(part);
            found = reader.next(out);
        }
        if (ids != null) {
            id = ids.next();
            if (found && id == null) {
                throw new BadInputException(ids.place(), "the ids end here, and " + place() + " has none");
            }
            if (!found && id != null) {
                throw new BadInputException(
                        ids.place(), "there are more ids than the " + rowsRead + " rows; remove any header line");
            }
        }
        rowsRead += found ? 1 : 0;
        return found;
    }

    @Override
    public @Nullable String label() {
        return id != null ? id.strip() : reader.label();
    }

    @Override
    public Map<String, @Nullable Object> attributes() throws IOException {
        Map<String, @Nullable Object> values = new LinkedHashMap<>(reader.attributes());
        part.partition().forEach((name, value) -> {
            if (input.options().keepsAll() || input.options().keepsByName(name)) {
                values.putIfAbsent(name, value.isEmpty() ? null : new TextCell(value, false));
            }
        });
        return values;
    }

    @Override
    public String place() {
        return reader.place();
    }

    @Override
    public void close() throws IOException {
        try (IdFile _ = ids) {
            reader.close();
        }
    }
}
