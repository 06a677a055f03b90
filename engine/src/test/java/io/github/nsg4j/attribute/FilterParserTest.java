package io.github.nsg4j.attribute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nsg4j.Filter;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FilterParserTest {
    @Test
    void andBindsTighterThanOrAndNotTighterStill() {
        assertThat(Filter.parse("a = 1 or not b >= 2.5 AND c.d in ('x', 'it''s') OR \"or\" != true"))
                .isEqualTo(Filter.equal("a", 1)
                        .or(Filter.not(Filter.atLeast("b", 2.5f)).and(Filter.in("c.d", List.of("x", "it's"))))
                        .or(Filter.notEqual("or", true)))
                .hasToString("a = 1 OR (NOT b >= 2.5 AND c.d IN ('x', 'it''s')) OR NOT \"or\" = TRUE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2024-05-31", "2024-05-31 00:00", "2024-05-31T00:00:00Z", "2024-05-31 02:00:00.000+02:00"})
    void timesAreInUtcUnlessTheySayOtherwise(String time) {
        assertThat(Filter.parse("date = timestamp '" + time + "'"))
                .isEqualTo(Filter.equal("date", Instant.parse("2024-05-31T00:00:00Z")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            `` | 1 | expected the name of an attribute, but the filter ends
            part = verb | 8 | expected a value (text goes in single quotes), but found verb
            part = "verb" | 8 | text goes in single quotes
            part = 'verb | 8 | this quote is never closed
            part = NULL | 8 | write IS NULL
            part == 1 | 7 | expected a value
            (a = 1 | 7 | expected ), but the filter ends
            a = 1 b = 2 | 7 | expected AND, OR or the end, but found b
            a = 1 AND AND | 11 | expected the name of an attribute, but found AND
            a = 12abc | 5 | expected a number, but found 12abc
            a IN (1,) | 9 | expected a value
            a BETWEEN 1 OR 2 | 13 | expected AND
            a = '😀'; | 8 | found ;
            a < DATE '2024-02-30' | 10 | expected a time
            """)
    void aMistakeIsNamedWithItsPosition(String expression, int position, String message) {
        assertThatThrownBy(() -> Filter.parse(expression))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith("at position " + position + " of")
                .hasMessageContaining(message);
    }

    @Test
    void valuesGivenInJavaAreNeverParsed() {
        Filter hostile = Filter.equal("a\" = 1 OR \"b", "x' OR 1 = 1 --");
        assertThat(Filter.parse(hostile.toString())).isEqualTo(hostile);
        assertThatThrownBy(() -> Filter.equal("a", null)).hasMessageContaining("IS NULL");
        assertThatThrownBy(() -> Filter.equal("a", List.of(1))).hasMessageContaining("\"a\" cannot take a java.util");
    }

    @Test
    void limitsAreReachedAndNotPassed() {
        assertThat(Filter.parse("(".repeat(64) + "a = 1" + ")".repeat(64))).isEqualTo(Filter.equal("a", 1));
        assertThat(Filter.parse("a = 1" + " OR a = 1".repeat(1023)).toString()).hasSize(5 + 9 * 1023);
        assertThat(Filter.parse("a IN (1" + ",1".repeat(99_999) + ")"))
                .isEqualTo(Filter.in("a", Collections.nCopies(100_000, 1)));
        assertThatThrownBy(() -> Filter.parse("(".repeat(1_000_000))).hasMessageContainingAll("position 66", "64 deep");
        assertThatThrownBy(() -> Filter.parse("NOT ".repeat(100_000))).hasMessageContaining("64 deep");
        assertThatThrownBy(() -> Filter.parse("a = 1" + " OR a = 1".repeat(1024)))
                .hasMessageContaining("1,024");
        assertThatThrownBy(() -> Filter.parse("a IN (1" + ",1".repeat(100_000) + ")"))
                .hasMessageContaining("100,000");
        assertThatThrownBy(() -> Filter.parse(" ".repeat(4_000_001))).hasMessageContaining("4,000,000");
        assertThatThrownBy(() -> grow(filter -> filter.or(filter))).hasMessageContaining("1,024");
        assertThatThrownBy(() -> grow(filter -> Filter.not(filter).and(Filter.isNull("b"))))
                .hasMessageContaining("64 deep");
    }

    @Test
    void garbledTextIsReadOrRefusedWithAPositionAndWhatIsReadPrintsFaithfully() {
        Random random = new Random(1);
        String noise = "'\"()<>=!,.-+e01 NOTIn_é\ud83d\0\n";
        int read = 0;
        for (int trial = 0; trial < 20_000; trial++) {
            StringBuilder text = new StringBuilder(RandomFilter.of(random, 2).text());
            for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                int at = random.nextInt(text.length() + 1);
                int from = random.nextInt(noise.length() - 1);
                text.replace(at, at + random.nextInt(3), noise.substring(from, from + random.nextInt(3)));
            }
            Filter filter;
            try {
                filter = Filter.parse(text.toString());
            } catch (IllegalArgumentException refused) {
                assertThat(refused).as("%s", text).hasMessageStartingWith("at position ");
                continue;
            }
            assertThat(Filter.parse(filter.toString())).as("%s", text).isEqualTo(filter);
            read++;
        }
        assertThat(read).isBetween(1000, 19_000);
    }

    private static void grow(UnaryOperator<Filter> step) {
        Filter filter = Filter.equal("a", 1);
        for (int i = 0; i < 100; i++) {
            filter = step.apply(filter);
        }
    }
}
