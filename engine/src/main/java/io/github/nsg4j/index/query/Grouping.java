package io.github.nsg4j.index.query;

import io.github.nsg4j.AttributeType;
import io.github.nsg4j.attribute.AttributeSchema;
import io.github.nsg4j.attribute.Condition;
import io.github.nsg4j.attribute.Condition.Comparison;
import io.github.nsg4j.attribute.Condition.Operator;
import io.github.nsg4j.index.read.IndexView;
import io.github.nsg4j.index.read.StoredRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * The best rows of each of the k best values of an attribute. Each search leaves out the groups found so far, so a
 * group that fills the whole neighbourhood costs one more search, not one as large as itself.
 */
public record Grouping(String attribute, int rowsEach) implements Arrangement {
    /** Groups repeat among the nearest rows, and a longer list costs less than another search. */
    private static final int SURPLUS = 2;

    /** A group's later rows are seldom near, and a search within the group finds them more cheaply. */
    private static final int MOST_ROWS_EXPECTED = 4;

    public Grouping {
        Objects.requireNonNull(attribute, "attribute");
        if (rowsEach < 1) {
            throw new IllegalArgumentException("a group must have at least 1 row, not " + rowsEach);
        }
    }

    @Override
    public List<Hit> choose(Candidates candidates, int k) {
        check(candidates.view);
        Set<Optional<Object>> known =
                new HashSet<>(candidates.restriction.seen().groups());
        List<List<Hit>> groups = new ArrayList<>();
        for (boolean more = true; more && groups.size() < k; ) {
            long expected = (long) (k - groups.size()) * Math.min(rowsEach, MOST_ROWS_EXPECTED);
            int wanted = Math.clamp(SURPLUS * expected, 1, Integer.MAX_VALUE);
            List<Hit> nearest = candidates.nearest(wanted, known.isEmpty() ? null : outside(known));
            more = nearest.size() == wanted && !candidates.outOfTime();
            for (Map.Entry<Optional<Object>, List<Hit>> group :
                    byValue(nearest, candidates.view).entrySet()) {
                if (groups.size() < k) {
                    known.add(group.getKey());
                    List<Hit> rows = group.getValue();
                    if (more && rows.size() < rowsEach && !candidates.outOfTime()) {
                        rows.addAll(candidates.nearest(rowsEach, inside(group.getKey())));
                    }
                    groups.add(rows.stream().distinct().sorted().limit(rowsEach).toList());
                }
            }
        }
        groups.sort(Comparator.comparing(List::getFirst));
        return groups.stream().flatMap(List::stream).toList();
    }

    /** Empty for the one group of the rows that lack the attribute. */
    Optional<Object> valueOf(StoredRow row) {
        Object value = row.attributes(attribute::equals).get(attribute);
        // Filters cannot tell the two zeros apart, so groups must not.
        return Optional.ofNullable(value instanceof Double number ? (Object) (number + 0.0) : value);
    }

    private Map<Optional<Object>, List<Hit>> byValue(List<Hit> hits, IndexView view) {
        Map<Optional<Object>, List<Hit>> groups = new LinkedHashMap<>();
        for (Hit hit : hits) {
            groups.computeIfAbsent(valueOf(hit.in(view)), _ -> new ArrayList<>())
                    .add(hit);
        }
        return groups;
    }

    private Condition inside(Optional<Object> value) {
        return new Comparison(
                attribute,
                value.isPresent() ? Operator.IN : Operator.IS_NULL,
                value.stream().toList());
    }

    private Condition outside(Set<Optional<Object>> values) {
        Condition others = Condition.not(new Comparison(
                attribute,
                Operator.IN,
                values.stream().flatMap(Optional::stream).toList()));
        return values.contains(Optional.empty())
                ? others
                : Condition.join(false, List.of(others, inside(Optional.empty())));
    }

    private void check(IndexView view) {
        view.requireAttribute(attribute);
        AttributeType first = null;
        for (AttributeSchema shard : view.attributes) {
            AttributeType type = shard.typeOf(attribute);
            first = first == null ? type : first;
            if (type != null && (type.isList() || type != first)) {
                throw new IllegalArgumentException("cannot group by \"" + attribute + "\", which holds "
                        + (type.isList() ? type.description() : "different types in different shards"));
            }
        }
    }
}
