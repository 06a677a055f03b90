package io.github.nsg4j.io.columns;

import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.ReadOptions;
import io.github.nsg4j.io.Role;
import io.github.nsg4j.io.matrix.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Picks a table's vector and id columns: by option, else when one choice is obvious. Anything else is refused. */
public final class ColumnChoice {
    /** With this many rows, a pattern in a column is no accident. */
    private static final int ENOUGH_ROWS = 10;
    /** This many numbered columns are the vector, whatever other numbers stand beside them. */
    private static final int LARGE_FAMILY = 8;

    /** Up to this many columns with names of their own are each checked for being ids. */
    private static final int MAX_NAMED = 64;

    private static final int MAX_LISTED = 8;

    private final String file;
    private final List<Column> columns;
    private final ReadOptions options;
    private final int rows;
    private final List<Column> vector;
    private @Nullable Column id;

    /** Chooses among columns surveyed over {@code rows} rows. */
    public ColumnChoice(String file, List<Column> columns, int rows, ReadOptions options) throws BadInputException {
        this.file = file;
        this.columns = columns;
        this.options = options;
        this.rows = rows;
        String idName = options.idColumn();
        if (idName != null && !idName.equals(ReadOptions.NO_IDS)) {
            id = named(idName);
        }
        String vectorNames = options.vectorColumn();
        vector = vectorNames != null ? namedVector(vectorNames) : findVector();
        Shape.checkedDimension(file, vector.size());
        if (vectorNames == null) {
            refuseSparse();
        }
        if (id != null && vector.contains(id)) {
            throw new BadInputException(file, "column " + id + " cannot hold both the ids and the vector");
        }
        if (idName == null && id == null) {
            id = findId();
        }
    }

    /** Returns one column of lists, or a column for each dimension. */
    public List<Column> vector() {
        return vector;
    }

    public @Nullable Column id() {
        return id;
    }

    /** The values of a sparse vector are a list too, but their places are in the list beside them. */
    private void refuseSparse() throws BadInputException {
        Column values = vector.getFirst();
        for (Column other : columns) {
            if (other.kind() == CellKind.LIST && other.namesPositions()) {
                throw new BadInputException(
                        file,
                        "column " + other + " suggests that " + values + " holds sparse vectors; store them with their"
                                + " zeros, or if they are dense, give --vector-column " + values);
            }
        }
    }

    private List<Column> matching(String name) {
        List<Column> found = where(columns, column -> column.name().equals(name));
        if (found.isEmpty()) {
            found = where(columns, column -> column.name().equalsIgnoreCase(name));
        }
        return found.isEmpty()
                ? where(columns, column -> String.valueOf(column.position() + 1).equals(name))
                : found;
    }

    private Column named(String name) throws BadInputException {
        List<Column> found = matching(name.strip());
        if (found.size() == 1) {
            return found.getFirst();
        }
        throw new BadInputException(
                file,
                found.isEmpty()
                        ? "there is no column '" + name + "'; the file has " + listed(columns)
                        : "several columns are called '" + name + "'; give a position, from 1");
    }

    private List<Column> namedVector(String names) throws BadInputException {
        if (!matching(names).isEmpty()) {
            return List.of(named(names));
        }
        List<Column> chosen = new ArrayList<>();
        for (String part : names.split(",", -1)) {
            String[] ends = part.split("-", -1);
            if (ends.length != 2 || !matching(part).isEmpty()) {
                chosen.add(named(part));
                continue;
            }
            int first = columns.indexOf(named(ends[0]));
            int last = ends[1].isEmpty() ? columns.size() - 1 : columns.indexOf(named(ends[1]));
            if (last < first) {
                throw new BadInputException(file, "the columns '" + part + "' run backwards");
            }
            chosen.addAll(columns.subList(first, last + 1));
        }
        return chosen;
    }

    private List<Column> findVector() throws BadInputException {
        List<Column> free = where(columns, column -> !column.equals(id) && !Column.namesIds(column.name()));
        List<Column> lists = where(free, column -> column.kind() == CellKind.LIST);
        List<Column> byName = where(lists.isEmpty() ? free : lists, Column::namesVector);
        List<Column> numbers = where(free, column -> column.kind() == CellKind.NUMBER);
        if (byName.size() == 1 && (!lists.isEmpty() || numbers.isEmpty())) {
            return byName;
        }
        if (lists.size() == 1
                && numbers.size() < LARGE_FAMILY
                && where(numbers, column -> column.family() != null).size() < 2) {
            return lists;
        }
        if (!lists.isEmpty()) {
            throw ambiguous("the vector", where(free, column -> column.kind().isNumeric()), "--vector-column");
        }
        if (numbers.isEmpty()) {
            throw new BadInputException(file, "no column holds vectors or numbers; the file has " + listed(columns));
        }
        return spreadVector(free, numbers);
    }

    private List<Column> spreadVector(List<Column> free, List<Column> numbers) throws BadInputException {
        Map<String, List<Column>> families = new HashMap<>();
        for (Column column : free) {
            String family = column.family();
            if (family != null) {
                families.computeIfAbsent(family, _ -> new ArrayList<>()).add(column);
            }
        }
        families.values()
                .removeIf(family ->
                        family.size() < 2 || family.stream().noneMatch(column -> column.kind() == CellKind.NUMBER));
        if (!families.isEmpty()) {
            List<Column> family = families.values().iterator().next();
            if (families.size() == 1 && (family.size() >= LARGE_FAMILY || family.containsAll(numbers))) {
                // By number, since tools that sort by name put d10 before d2.
                return family.stream()
                        .sorted(Comparator.comparing(Column::number))
                        .toList();
            }
            throw ambiguous(
                    "the vector", numbers, "--vector-column, as in " + family.getFirst() + "-" + family.getLast());
        }
        // A column of bad cells among the numbers belongs to the vector, so that it is reported.
        List<Column> span = free.subList(free.indexOf(numbers.getFirst()), free.indexOf(numbers.getLast()) + 1);
        return span.size() == 1 || options.idColumn() != null ? span : withoutIds(span);
    }

    /** Looks for ids among columns whose names do not tell. */
    private List<Column> withoutIds(List<Column> span) throws BadInputException {
        Column first = span.getFirst();
        List<Column> rest = span.subList(1, span.size());
        boolean labelled = columns.stream().anyMatch(column -> Column.idRank(column.name()) > 0);
        if (!labelled
                && rows >= ENOUGH_ROWS
                && first.values().atLeast(Column.Values.COUNTING)
                && rest.stream().noneMatch(column -> column.values().atLeast(Column.Values.ASCENDING))
                && rest.size() > 2) {
            id = columns.stream().anyMatch(column -> column.kind() == CellKind.TEXT) ? null : first;
            return rest;
        }
        // A few queries show no pattern, and one dimension too many is refused by the index anyway.
        if (options.role() == Role.QUERIES && rows < ENOUGH_ROWS) {
            return span;
        }
        boolean namedOneByOne = !first.name().isEmpty() && span.size() <= MAX_NAMED;
        for (Column end : namedOneByOne ? span : List.of(first, span.getLast())) {
            boolean idsSettled = labelled
                    && end.name().isEmpty()
                    && (rows < ENOUGH_ROWS || !end.values().atLeast(Column.Values.DISTINCT));
            if (!idsSettled && standsOut(end, where(span, column -> !column.equals(end)))) {
                throw new BadInputException(
                        file,
                        "column " + end + " holds whole numbers unlike the other columns, so it may be "
                                + (labelled
                                        ? "a dimension or not; list the dimensions, as in --vector-column " + first
                                                + "-" + span.getLast()
                                        : "ids or a dimension; give --id-column " + end + ", --id-column "
                                                + ReadOptions.NO_IDS + ", or --vector-column"));
            }
        }
        return span;
    }

    private boolean standsOut(Column column, List<Column> others) {
        Column.Values values = column.values();
        if (values.atLeast(Column.Values.WHOLE)
                && 2
                                * where(others, other -> other.values() == Column.Values.FRACTIONS)
                                        .size()
                        > others.size()) {
            return true;
        }
        Column.Values telling = rows >= 3 * ENOUGH_ROWS
                ? Column.Values.DISTINCT
                : rows >= ENOUGH_ROWS ? Column.Values.ASCENDING : Column.Values.COUNTING;
        return rows > 2
                && values.atLeast(telling)
                && others.stream().noneMatch(other -> other.values().atLeast(values));
    }

    private @Nullable Column findId() throws BadInputException {
        Set<Column> used = new HashSet<>(vector);
        List<Column> free = where(columns, column -> !used.contains(column));
        List<Predicate<Column>> preferences = List.of(
                column -> Column.idRank(column.name()) == 3,
                column -> Column.idRank(column.name()) == 2,
                column -> Column.idRank(column.name()) == 1,
                column -> column.kind() == CellKind.TEXT,
                column -> column.couldHoldIds()
                        && (column.isIndex() || (free.size() == 1 && options.vectorColumn() == null)));
        for (Predicate<Column> preference : preferences) {
            List<Column> found = where(free, preference);
            if (found.size() > 1) {
                throw ambiguous("the ids", found, "--id-column, or give --id-column " + ReadOptions.NO_IDS);
            }
            if (found.size() == 1) {
                return found.getFirst();
            }
        }
        return null;
    }

    private BadInputException ambiguous(String what, List<Column> candidates, String option) {
        return new BadInputException(
                file, "several columns could hold " + what + ": " + listed(candidates) + "; choose with " + option);
    }

    private static List<Column> where(List<Column> columns, Predicate<Column> test) {
        return columns.stream().filter(test).toList();
    }

    private static String listed(List<Column> columns) {
        return columns.stream().limit(MAX_LISTED).map(Column::toString).collect(Collectors.joining(", "))
                + (columns.size() > MAX_LISTED ? ", ... " + columns.getLast() : "");
    }
}
