package io.github.nsg4j.attribute;

import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tokens of a filter's text, one at a time. */
final class FilterLexer {
    private static final Set<String> KEYWORDS =
            Set.of("AND", "OR", "NOT", "IN", "BETWEEN", "IS", "NULL", "TRUE", "FALSE");
    private static final List<String> SYMBOLS = List.of("<=", ">=", "<>", "!=", "<", ">", "=", "(", ")", ",");
    private static final Pattern NUMBER = Pattern.compile("[-+]?(?:\\d++(?:\\.\\d*+)?|\\.\\d++)(?:[eE][-+]?\\d++)?");
    private static final int MOST_SHOWN = 30;

    enum Kind {
        WORD,
        QUOTED_NAME,
        TEXT,
        NUMBER,
        SYMBOL,
        END
    }

    private final String source;
    private int start;
    private int end;
    private Kind kind = Kind.END;
    private String token = "";

    FilterLexer(String source) {
        this.source = source;
        advance();
    }

    /** Whether a name can be written without quotes. */
    static boolean isPlainName(String name) {
        return !name.isEmpty()
                && startsWord(name.codePointAt(0))
                && name.codePoints().allMatch(FilterLexer::continuesWord)
                && KEYWORDS.stream().noneMatch(keyword -> spells(name, keyword));
    }

    Kind kind() {
        return kind;
    }

    /** The token, without its quotes. */
    String token() {
        return token;
    }

    /** Moves past this keyword or symbol, if it is next. */
    boolean take(String wanted) {
        boolean next = (kind == Kind.WORD || kind == Kind.SYMBOL) && spells(token, wanted);
        if (next) {
            advance();
        }
        return next;
    }

    void expect(String wanted) {
        if (!take(wanted)) {
            throw expected(wanted);
        }
    }

    IllegalArgumentException expected(String what) {
        String found =
                source.substring(start, Math.min(end, start + MOST_SHOWN)).replaceAll("\\p{Cc}", "?");
        return error("expected " + what + ", but " + (kind == Kind.END ? "the filter ends" : "found " + found));
    }

    /** Positions count characters from 1. */
    IllegalArgumentException error(String message) {
        return new IllegalArgumentException(
                "at position " + (source.codePointCount(0, start) + 1) + " of the filter: " + message);
    }

    void advance() {
        start = skip(end, Character::isWhitespace);
        end = start;
        token = "";
        if (start == source.length()) {
            kind = Kind.END;
            return;
        }
        int first = source.codePointAt(start);
        if (first == '\'' || first == '"') {
            readQuoted((char) first);
            return;
        }
        if (startsWord(first)) {
            kind = Kind.WORD;
            end = skip(start, FilterLexer::continuesWord);
        } else {
            readNumberOrSymbol(first);
        }
        token = source.substring(start, end);
    }

    private void readNumberOrSymbol(int first) {
        kind = Kind.SYMBOL;
        for (String symbol : SYMBOLS) {
            if (source.startsWith(symbol, start)) {
                end = start + symbol.length();
                return;
            }
        }
        Matcher number = NUMBER.matcher(source).region(start, source.length());
        if (!number.lookingAt()) {
            end = start + Character.charCount(first);
            return;
        }
        kind = Kind.NUMBER;
        end = skip(number.end(), FilterLexer::continuesWord);
        if (end > number.end()) {
            throw expected("a number");
        }
    }

    /** A quote inside is written twice. */
    private void readQuoted(char quote) {
        kind = quote == '"' ? Kind.QUOTED_NAME : Kind.TEXT;
        do {
            end = source.indexOf(quote, end + 1) + 1;
            if (end == 0) {
                throw error("this quote is never closed");
            }
        } while (end < source.length() && source.charAt(end) == quote);
        String one = String.valueOf(quote);
        token = source.substring(start + 1, end - 1).replace(one.repeat(2), one);
        if (!Values.isWholeUnicode(token)) {
            throw error("the text holds half a surrogate pair");
        }
    }

    private int skip(int from, IntPredicate skipped) {
        int at = from;
        while (at < source.length() && skipped.test(source.codePointAt(at))) {
            at += Character.charCount(source.codePointAt(at));
        }
        return at;
    }

    /** In any case, but in ASCII: a dotless i is no I. */
    private static boolean spells(String word, String keyword) {
        return word.equalsIgnoreCase(keyword) && word.chars().allMatch(letter -> letter < 0x80);
    }

    private static boolean startsWord(int codePoint) {
        return Character.isLetter(codePoint) || codePoint == '_';
    }

    private static boolean continuesWord(int codePoint) {
        return Character.isLetterOrDigit(codePoint) || codePoint == '_' || codePoint == '.';
    }
}
