package io.github.nsg4j.io.text;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.regex.Pattern;

/** Parses one file's numbers. A file keeps to one decimal mark, since mixed marks may mean grouped digits. */
final class NumberParser {
    private static final int MAX_QUOTED = 40;
    private static final Pattern PYTHON_WRAPPING =
            Pattern.compile("^(array|tensor)\\(|np\\.\\w{1,10}\\(|,\\s{0,99}dtype=[\\w.]++|\\)");

    private boolean decimalComma;
    private boolean undecided;

    /** With {@code undecided}, the first number that has a mark sets it. */
    NumberParser(boolean decimalComma, boolean undecided) {
        this.decimalComma = decimalComma;
        this.undecided = undecided;
    }

    /** Returns a cell's value under either decimal mark, or NaN. */
    static double peek(String cell) {
        try {
            return JavaDoubleParser.parseDouble(cell.replace(',', '.'));
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    static boolean isBlank(char c) {
        return c <= ' ' || c == '\u00A0';
    }

    static int skipBlanks(char[] text, int start, int end) {
        int at = start;
        while (at < end && isBlank(text[at])) {
            at++;
        }
        return at;
    }

    static int trimBlanks(char[] text, int start, int end) {
        int at = end;
        while (at > start && isBlank(text[at - 1])) {
            at--;
        }
        return at;
    }

    /** Parses a cell of one number, which it may overwrite. Throws NumberFormatException with the cause. */
    float number(char[] text, int start, int end) {
        if (undecided) {
            decimalComma = contains(text, start, end, ',');
            undecided = !decimalComma && !contains(text, start, end, '.');
        }
        return parse(text, start, end, decimalComma);
    }

    private static float parse(char[] text, int from, int to, boolean decimalComma) {
        int start = skipBlanks(text, from, to);
        int end = trimBlanks(text, start, to);
        if (end - start > 1 && text[start] == '"' && text[end - 1] == '"') {
            start++;
            end--;
        }
        if (start == end) {
            throw new NumberFormatException("a value is missing");
        }
        if (text[start] == '\u2212') {
            text[start] = '-';
        }
        int comma = -1;
        for (int i = start; decimalComma && i < end; i++) {
            if (text[i] == '.') {
                throw refusal(text, start, end, decimalComma);
            }
            comma = text[i] == ',' ? i : comma;
        }
        if (comma >= 0) {
            text[comma] = '.';
        }
        float value;
        try {
            // Through double, so that the text of a float64 array gives the same floats as the array.
            value = (float) JavaDoubleParser.parseDouble(text, start, end - start);
        } catch (NumberFormatException e) {
            value = Float.NaN;
        }
        // Java's syntax also allows the suffixes f and d.
        if (Float.isFinite(value) && text[end - 1] <= '9') {
            return value;
        }
        if (comma >= 0) {
            text[comma] = ',';
        }
        throw refusal(text, start, end, decimalComma);
    }

    private static NumberFormatException refusal(char[] text, int start, int end, boolean decimalComma) {
        String cell = new String(text, start, end - start);
        String problem;
        if (cell.indexOf(TextInput.UNDECODABLE) >= 0) {
            return new NumberFormatException(TextInput.NOT_UTF_8);
        }
        if (cell.equals("...")) {
            problem =
                    "stands for values that NumPy left out when it printed the array; save the vectors as lists or as npy";
        } else if (cell.matches("(?i)[-+]?(nan|inf|infinity)")) {
            problem = "is not a finite number";
        } else if (Float.isInfinite((float) peek(cell))) {
            problem = "is too large for a 32-bit float";
        } else if (cell.indexOf(decimalComma ? '.' : ',') >= 0 && cell.matches("[-+\\d.,eE]+")) {
            problem = "does not fit the file's decimal " + (decimalComma ? "commas" : "points")
                    + "; use one decimal mark, and no thousands separators";
        } else {
            problem = "is not a number";
        }
        return new NumberFormatException(
                "'" + (cell.length() > MAX_QUOTED ? cell.substring(0, MAX_QUOTED) + "..." : cell) + "' " + problem);
    }

    /**
     * Parses a cell such as {@code [1, 2]}, {@code {1,2}}, {@code 1 2} or {@code [1,5; 2,5]}, and returns how many values
     * it holds. Those that fit go to {@code out}.
     */
    static int list(char[] text, int from, int to, float[] out) {
        int start = skipBlanks(text, from, to);
        int end = trimBlanks(text, start, to);
        if (Base64Floats.matches(text, start, end)) {
            return Base64Floats.decode(text, start, end, out);
        }
        if (end - start > 4
                && (text[start] == 'a' || text[start] == 't' || (text[start + 1] == 'n' && text[start + 2] == 'p'))) {
            String plain = PYTHON_WRAPPING
                    .matcher(new String(text, start, end - start))
                    .replaceAll("");
            return values(plain.toCharArray(), 0, plain.length(), out);
        }
        return values(text, start, end, out);
    }

    private static int values(char[] text, int from, int to, float[] out) {
        int start = from;
        int end = to;
        while (end - start > 1
                && "[({".indexOf(text[start]) >= 0
                && "[({".indexOf(text[start]) == "])}".indexOf(text[end - 1])) {
            start = skipBlanks(text, start + 1, end - 1);
            end = trimBlanks(text, start, end - 1);
        }
        if (start == end) {
            throw new NumberFormatException("the vector is missing");
        }
        char separator = separator(text, start, end);
        int count = 0;
        while (start < end) {
            int stop = start;
            while (stop < end && text[stop] != separator && (separator != ' ' || !isBlank(text[stop]))) {
                stop++;
            }
            float value =
                    parse(text, start, stop, separator != ',' && separator != ' ' && contains(text, start, stop, ','));
            if (count < out.length) {
                out[count] = value;
            }
            count++;
            start = skipBlanks(text, stop + 1, end);
        }
        return count;
    }

    /** The first values decide; a later change of separator then fails as a malformed number. */
    private static char separator(char[] text, int start, int end) {
        int head = Math.min(end, start + 256);
        if (contains(text, start, head, ';')) {
            return ';';
        }
        if (contains(text, start, head, '|')) {
            return '|';
        }
        if (!contains(text, start, head, ',')) {
            return ' ';
        }
        if (!contains(text, start, head, '.')) {
            String first = new String(text, start, head - start);
            if (first.contains(", ") && first.matches("(?s).*\\d,\\d.*")) {
                throw new NumberFormatException("commas could be decimal marks or separators here; use decimal points");
            }
        }
        return ',';
    }

    private static boolean contains(char[] text, int start, int end, char wanted) {
        for (int i = start; i < end; i++) {
            if (text[i] == wanted) {
                return true;
            }
        }
        return false;
    }
}
