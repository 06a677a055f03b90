package io.github.nsg4j.io.matrix;

import io.github.nsg4j.io.BadInputException;
import java.util.Arrays;
import java.util.Locale;

/** The size and element type of a binary matrix. */
public record Shape(long rows, int columns, NumberType type) {
    public static final int MAX_DIMENSION = 65_536;

    static Shape checked(String place, long rows, long columns, NumberType type) throws BadInputException {
        if (rows <= 0) {
            throw rows == 0
                    ? BadInputException.noRows(place)
                    : new BadInputException(place, "the header claims " + rows + " rows");
        }
        return new Shape(rows, checkedDimension(place, columns), type);
    }

    /** Takes the sizes of a matrix, or of a single vector. */
    public static Shape ofArray(String place, long[] sizes, NumberType type) throws BadInputException {
        return switch (sizes.length) {
            case 1 -> checked(place, Math.min(sizes[0], 1), sizes[0], type);
            case 2 -> checked(place, sizes[0], sizes[1], type);
            default ->
                throw new BadInputException(
                        place, "the array has shape " + Arrays.toString(sizes) + "; reshape it to [rows, dimension]");
        };
    }

    public static int checkedDimension(String place, long dimension) throws BadInputException {
        if (dimension < 1 || dimension > MAX_DIMENSION) {
            throw new BadInputException(place, "dimension " + dimension + " is outside 1 to 65,536");
        }
        return (int) dimension;
    }

    public static BadInputException wrongDimension(String place, long found, int expected) {
        return new BadInputException(place, "dimension " + found + ", but the first row has dimension " + expected);
    }

    public int rowBytes() {
        return columns * type.bytes();
    }

    /** Refuses a header that claims more rows than {@code available} bytes hold. */
    public void requireAtLeast(String place, long available) throws BadInputException {
        long present = Math.max(available, 0) / rowBytes();
        if (present < rows) {
            throw new BadInputException(
                    place + ", row " + present,
                    "the file is cut short: its header claims " + this + ", but it holds " + present + " whole rows");
        }
    }

    /** Also refuses spare bytes, which mean a wrong element type or rows that would be skipped. */
    public void requireExactly(String place, long available) throws BadInputException {
        requireAtLeast(place, available);
        long spare = available - rows * rowBytes();
        if (spare > 0) {
            throw new BadInputException(place, spare + " bytes follow the " + this + " that the header describes");
        }
    }

    @Override
    public String toString() {
        return rows + " rows of " + columns + " " + type.name().toLowerCase(Locale.ROOT) + " values";
    }
}
