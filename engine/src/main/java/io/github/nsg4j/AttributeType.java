package io.github.nsg4j;

/** What an attribute holds. Its first value fixes it for the whole index. */
public enum AttributeType {
    /** A {@link String}. */
    TEXT("text"),
    /** A {@link Long}, which may be given as an {@link Integer}, a {@link Short} or a {@link Byte}. */
    WHOLE_NUMBER("a whole number"),
    /** A {@link Double} other than NaN, which may be given as a {@link Float}, or as a whole number that it holds exactly. */
    DECIMAL("a decimal"),
    /** A {@link Boolean}. */
    BOOLEAN("a boolean"),
    /** An {@link java.time.Instant}. */
    TIMESTAMP("a timestamp"),
    /** A list of {@link #TEXT}. */
    TEXT_LIST("a list of text"),
    /** A list of {@link #WHOLE_NUMBER}. */
    WHOLE_NUMBER_LIST("a list of whole numbers"),
    /** A list of {@link #DECIMAL}. */
    DECIMAL_LIST("a list of decimals"),
    /** A list of {@link #BOOLEAN}. */
    BOOLEAN_LIST("a list of booleans"),
    /** A list of {@link #TIMESTAMP}. */
    TIMESTAMP_LIST("a list of timestamps"),
    /** A list that has been empty in every row so far. The first with an element gives it one of the other types. */
    EMPTY_LIST("a list");

    private final String description;

    AttributeType(String description) {
        this.description = description;
    }

    /** Whether each value is a list. */
    public boolean isList() {
        return compareTo(TEXT_LIST) >= 0;
    }

    /** The type of a list's elements; any other type, {@link #EMPTY_LIST} included, gives itself. */
    public AttributeType element() {
        return switch (this) {
            case TEXT_LIST -> TEXT;
            case WHOLE_NUMBER_LIST -> WHOLE_NUMBER;
            case DECIMAL_LIST -> DECIMAL;
            case BOOLEAN_LIST -> BOOLEAN;
            case TIMESTAMP_LIST -> TIMESTAMP;
            default -> this;
        };
    }

    /** The type of a list of this type; a list's type gives itself. */
    public AttributeType list() {
        return switch (this) {
            case TEXT -> TEXT_LIST;
            case WHOLE_NUMBER -> WHOLE_NUMBER_LIST;
            case DECIMAL -> DECIMAL_LIST;
            case BOOLEAN -> BOOLEAN_LIST;
            case TIMESTAMP -> TIMESTAMP_LIST;
            default -> this;
        };
    }

    /** The type in words, such as "a whole number". */
    public String description() {
        return description;
    }
}
