package io.github.nsg4j.attribute;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.nsg4j.AttributeType;
import io.github.nsg4j.store.Bytes;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An index's attributes, numbered in the order of their first use. Immutable. Attributes are only ever appended, so a
 * number means the same in every segment.
 *
 * <pre>
 * number of attributes (4), and for each: type (1) | length of the name (1) | name in UTF-8
 * </pre>
 */
public final class AttributeSchema {
    public static final AttributeSchema EMPTY = new AttributeSchema(List.of());

    private static final int MOST_ATTRIBUTES = 4096;
    private static final int MOST_NAME_BYTES = 255;

    /** A type is stored as its position here. */
    private static final List<AttributeType> TYPES = List.of(
            AttributeType.TEXT,
            AttributeType.WHOLE_NUMBER,
            AttributeType.DECIMAL,
            AttributeType.BOOLEAN,
            AttributeType.TIMESTAMP,
            AttributeType.TEXT_LIST,
            AttributeType.WHOLE_NUMBER_LIST,
            AttributeType.DECIMAL_LIST,
            AttributeType.BOOLEAN_LIST,
            AttributeType.TIMESTAMP_LIST,
            AttributeType.EMPTY_LIST);

    private final List<Attribute> attributes;
    private final Map<String, Attribute> byName = new HashMap<>();

    record Attribute(int number, String name, AttributeType type) {}

    private AttributeSchema(List<Attribute> attributes) {
        this.attributes = attributes;
        for (Attribute attribute : attributes) {
            byName.put(attribute.name, attribute);
        }
    }

    public static AttributeSchema read(ByteBuffer in) {
        List<Attribute> attributes = new ArrayList<>();
        for (int left = in.getInt(); left > 0; left--) {
            AttributeType type = TYPES.get(in.get());
            byte[] name = new byte[Byte.toUnsignedInt(in.get())];
            in.get(name);
            attributes.add(new Attribute(attributes.size(), new String(name, UTF_8), type));
        }
        return new AttributeSchema(attributes);
    }

    /** No bytes if there is no attribute. */
    public byte[] toBytes() {
        if (attributes.isEmpty()) {
            return Bytes.NONE;
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.writeBytes(
                Bytes.wrap(new byte[Integer.BYTES]).putInt(attributes.size()).array());
        for (Attribute attribute : attributes) {
            byte[] name = attribute.name.getBytes(UTF_8);
            out.write(TYPES.indexOf(attribute.type));
            out.write(name.length);
            out.writeBytes(name);
        }
        return out.toByteArray();
    }

    /** In the order of their first use. */
    public Map<String, AttributeType> types() {
        Map<String, AttributeType> types = new LinkedHashMap<>();
        for (Attribute attribute : attributes) {
            types.put(attribute.name, attribute.type);
        }
        return Collections.unmodifiableMap(types);
    }

    /** A schema that can hold these normalised values too. Refuses a value of another type than its attribute's. */
    public AttributeSchema accepting(Map<String, Object> values) {
        AttributeSchema schema = this;
        for (Map.Entry<String, Object> entry : values.entrySet()) {
            Attribute known = find(entry.getKey());
            if (known == null || !Values.fits(entry.getValue(), known.type)) {
                schema = schema.declaring(entry.getKey(), Values.typeOf(entry.getValue()));
            }
        }
        return schema;
    }

    /** A schema that has this attribute too. */
    public AttributeSchema declaring(String name, AttributeType type) {
        Attribute known = find(name);
        if (known != null && (known.type == type || (known.type.isList() && type == AttributeType.EMPTY_LIST))) {
            return this;
        }
        List<Attribute> next = new ArrayList<>(attributes);
        if (known == null) {
            requireRoomFor(name);
            next.add(new Attribute(next.size(), name, type));
        } else if (known.type == AttributeType.EMPTY_LIST && type.isList()) {
            next.set(known.number, new Attribute(known.number, name, type));
        } else {
            throw new IllegalArgumentException(
                    "the attribute \"" + name + "\" holds " + known.type.description() + ", not " + type.description());
        }
        return new AttributeSchema(next);
    }

    /** Refuses a name that none of these schemas has, and lists those they do have. */
    public static void requireKnown(String name, List<AttributeSchema> schemas) {
        for (AttributeSchema schema : schemas) {
            if (schema.find(name) != null) {
                return;
            }
        }
        Set<String> known = new LinkedHashSet<>();
        schemas.forEach(schema -> known.addAll(schema.types().keySet()));
        throw new IllegalArgumentException("the index has no attribute \"" + name + "\"; it has "
                + (known.isEmpty() ? "none" : String.join(", ", known)));
    }

    /** Null if there is no such attribute. */
    public @Nullable AttributeType typeOf(String name) {
        Attribute attribute = find(name);
        return attribute == null ? null : attribute.type;
    }

    @Nullable
    Attribute find(String name) {
        return byName.get(name);
    }

    Attribute get(int number) {
        return attributes.get(number);
    }

    private void requireRoomFor(String name) {
        if (name.isEmpty() || name.getBytes(UTF_8).length > MOST_NAME_BYTES || !Values.isWholeUnicode(name)) {
            throw new IllegalArgumentException(
                    "an attribute's name must be 1 to 255 bytes of UTF-8, and \"" + name + "\" is not");
        }
        if (attributes.size() == MOST_ATTRIBUTES) {
            throw new IllegalArgumentException(
                    "an index has at most 4,096 attributes, so there is no room for \"" + name + '"');
        }
    }
}
