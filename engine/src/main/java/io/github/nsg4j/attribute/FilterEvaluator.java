package io.github.nsg4j.attribute;

import io.github.nsg4j.attribute.AttributeSchema.Attribute;
import io.github.nsg4j.attribute.Columns.Run;
import io.github.nsg4j.attribute.Condition.Comparison;
import io.github.nsg4j.attribute.Condition.Operator;
import io.github.nsg4j.store.Blobs;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of one segment that pass a filter, as a bit for each row.
 *
 * <p>SQL's third truth value needs no bits of its own: each part is asked either where it is true or where it is false,
 * and a row that lacks a compared attribute is in neither answer.
 */
public final class FilterEvaluator {
    private final int rows;
    private final Columns columns;
    private final Blobs records;
    private final AttributeSchema schema;

    public FilterEvaluator(int rows, Columns columns, Blobs records, AttributeSchema schema) {
        this.rows = rows;
        this.columns = columns;
        this.records = records;
        this.schema = schema;
    }

    /** Refuses a filter on an attribute that no schema has, or that one has with another type. */
    public static void check(Condition condition, List<AttributeSchema> schemas) {
        condition.forEachComparison(comparison -> {
            AttributeSchema.requireKnown(comparison.name(), schemas);
            for (AttributeSchema schema : schemas) {
                Attribute attribute = schema.find(comparison.name());
                if (attribute != null) {
                    var _ = new ValueMatcher(comparison, attribute.type());
                }
            }
        });
    }

    /** Where a checked filter is true. The array has a word for each 64 rows, and one more. */
    public long[] passing(Condition condition) {
        return where(condition, true);
    }

    private long[] where(Condition condition, boolean truth) {
        return switch (condition) {
            case Condition.Not not -> where(not.negated(), !truth);
            case Condition.Junction junction -> where(junction.parts(), junction.all() == truth, truth);
            case Comparison comparison -> where(comparison, schema.find(comparison.name()), truth);
        };
    }

    private long[] where(List<Condition> parts, boolean inAll, boolean truth) {
        long[] bits = where(parts.getFirst(), truth);
        for (Condition part : parts.subList(1, parts.size())) {
            long[] next = where(part, truth);
            for (int word = 0; word < bits.length; word++) {
                bits[word] = inAll ? bits[word] & next[word] : bits[word] | next[word];
            }
        }
        return bits;
    }

    private long[] where(Comparison comparison, @Nullable Attribute attribute, boolean truth) {
        if (comparison.operator() == Operator.IS_NULL) {
            long[] present = attribute == null ? none() : present(attribute);
            return truth ? without(all(), present) : present;
        }
        if (attribute == null) {
            return none();
        }
        long[] matching = matching(attribute, new ValueMatcher(comparison, attribute.type()));
        return truth ? matching : without(present(attribute), matching);
    }

    private long[] present(Attribute attribute) {
        if (columns.omits(attribute.number())) {
            return scan(attribute, _ -> true);
        }
        Run run = attribute.type().isList() ? columns.lists(attribute.number()) : columns.values(attribute.number());
        return columns.size(run) == rows ? all() : marked(List.of(run));
    }

    private long[] matching(Attribute attribute, ValueMatcher matcher) {
        if (columns.omits(attribute.number())) {
            Predicate<byte[]> test = matcher.textTest();
            return scan(attribute, record -> {
                while (record.hasValue()) {
                    if (test.test(record.nextValue())) {
                        return true;
                    }
                }
                return false;
            });
        }
        Run values = columns.values(attribute.number());
        List<Run> runs = matcher.runsIn(values, columns);
        boolean oneValueInEveryRow = !attribute.type().isList() && columns.size(values) == rows;
        if (oneValueInEveryRow && runs.size() == 1 && columns.size(runs.getFirst()) > rows / 2) {
            Run most = runs.getFirst();
            return without(
                    all(), marked(List.of(new Run(values.from(), most.from()), new Run(most.to(), values.to()))));
        }
        return marked(runs);
    }

    private long[] scan(Attribute attribute, Predicate<RowRecord> test) {
        long[] bits = none();
        for (int row = 0; row < rows; row++) {
            for (RowRecord record = new RowRecord(records.get(row)); record.nextAttribute(); ) {
                if (record.attribute() == attribute.number() && test.test(record)) {
                    bits[row >>> 6] |= 1L << row;
                }
            }
        }
        return bits;
    }

    private long[] marked(List<Run> runs) {
        long[] bits = none();
        for (Run run : runs) {
            columns.mark(run, bits);
        }
        return bits;
    }

    private long[] none() {
        return new long[Columns.wordsFor(rows)];
    }

    private long[] all() {
        long[] bits = none();
        Arrays.fill(bits, -1);
        bits[bits.length - 1] = (1L << rows) - 1;
        return bits;
    }

    /** Changes the first array, and gives it. */
    private static long[] without(long[] bits, long[] removed) {
        for (int word = 0; word < bits.length; word++) {
            bits[word] &= ~removed[word];
        }
        return bits;
    }
}
