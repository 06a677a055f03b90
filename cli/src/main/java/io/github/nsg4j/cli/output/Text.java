package io.github.nsg4j.cli.output;

import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Numbers and users' text as people read them, the same in every locale. */
public final class Text {
    private static final String[] UNITS = {"kB", "MB", "GB", "TB", "PB", "EB"};

    private Text() {}

    /** Spells out the characters that would steer a terminal, break a line or reorder the text around them. */
    public static String printable(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean reordersOrBreaks = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
            if (Character.isISOControl(c) || reordersOrBreaks) {
                safe.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                safe.append(c);
            }
        }
        return safe.toString();
    }

    /** An attribute's value: nothing when it is missing, and a list as in JSON. */
    public static String value(@Nullable Object value) {
        if (!(value instanceof List<?> list)) {
            return Objects.toString(value, "");
        }
        return list.stream()
                .map(element -> element instanceof Number || element instanceof Boolean
                        ? element.toString()
                        : '"' + element.toString().replace("\\", "\\\\").replace("\"", "\\\"") + '"')
                .collect(Collectors.joining(", ", "[", "]"));
    }

    public static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** For example "1 row" or "2,000 rows". */
    public static String count(long number, String noun) {
        String plural = noun.endsWith("y") ? noun.substring(0, noun.length() - 1) + "ies" : noun + "s";
        return count(number) + " " + (number == 1 ? noun : plural);
    }

    public static String decimal(double number, int places) {
        return String.format(Locale.ROOT, "%,." + places + "f", number);
    }

    public static String bytes(long bytes) {
        if (bytes < 1000) {
            return count(bytes, "byte");
        }
        int unit = 0;
        double size = bytes / 1000.0;
        for (; size >= 999.95; unit++) {
            size /= 1000;
        }
        return decimal(size, 1) + " " + UNITS[unit];
    }

    public static String name(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** The end of a file's name after its last dot, in lower case; empty when it has none. */
    static String extension(Path file) {
        String name = String.valueOf(file.getFileName());
        int dot = name.lastIndexOf('.');
        return dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
    }
}
