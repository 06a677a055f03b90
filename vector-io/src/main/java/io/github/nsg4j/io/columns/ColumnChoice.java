package io.github.nsg4j.io.columns;

import static io.github.nsg4j.io.columns.ColumnNames.listed;
import static io.github.nsg4j.io.columns.ColumnNames.where;

import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.ReadOptions;
import io.github.nsg4j.io.Role;
import io.github.nsg4j.io.matrix.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Picks a table's vector and id columns: by option, else when one choice is obvious. Anything else is refused. */
public final class ColumnChoice {
    /** With this many rows, a pattern in a column is no accident. */
    private static final int ENOUGH_ROWS = 10;
    /** This many numbered columns are the vector, whatever other numbers stand beside them. */
    private static final int LARGE_FAMILY = 8;

    /** Up to this many columns with names of their own are each checked for being ids. */
    private static final int MAX_NAMED = 64;

    private final String file;
    private final List<Column> columns;
    private final ReadOptions options;
    private final int rows;
    private final ColumnNames names;
    /** The columns that are kept by name. */
    private final Set<Column> asked = new HashSet<>();

    private final List<Column> vector;
    private @Nullable Column id;

    /** Chooses among columns surveyed over {@code rows} rows. */
    public ColumnChoice(String file, List<Column> columns, int rows, ReadOptions options) throws BadInputException {
        this.file = file;
        this.columns = columns;
        this.options = options;
        this.rows = rows;
        names = new ColumnNames(file, columns);
        for (String name : options.keep()) {
            asked.addAll(names.inGroup(name).isEmpty() ? names.matching(name) : names.inGroup(name));
        }
        String idName = options.idColumn();
        if (idName != null && !idName.equals(ReadOptions.NO_IDS)) {
            id = names.one(idName);
        }
        String vectorNames = options.vectorColumn();
        vector = vectorNames != null ? names.several(vectorNames) : findVector();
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

    /** The paths of the columns that {@code all} leaves out: the vector's, the ids' and a data frame's index. */
    public Set<String> notKept() {
        return Stream.of(
                        vector.stream(), Stream.ofNullable(id), columns.stream().filter(Column::isFrameIndex))
                .flatMap(Function.identity())
                .filter(column -> !asked.contains(column))
                .map(Column::toString)
                .collect(Collectors.toSet());
    }

    /** Returns the columns to keep, by the names of their attributes. For a table whose rows all have its columns. */
    public Map<String, Column> kept() throws BadInputException {
        Map<String, Column> kept = new LinkedHashMap<>();
        for (String name : options.keep()) {
            List<Column> group = names.inGroup(name);
            if (name.equals(ReadOptions.ALL)) {
                Set<String> notKept = notKept();
                group = where(columns, column -> !notKept.contains(column.toString()));
            } else if (group.isEmpty()) {
                keep(kept, name, names.one(name));
            }
            for (Column column : group) {
                keep(kept, column.toString(), column);
            }
        }
        return kept;
    }

    private void keep(Map<String, Column> kept, String name, Column column) throws BadInputException {
        Column other = kept.put(name, column);
        if (other != null && !other.equals(column)) {
            throw new BadInputException(file, "several columns are called '" + name + "'; keep them by position");
        }
    }

    public static BadInputException cannotKeep(String place, String column) {
        return new BadInputException(
                place,
                "column " + column + " holds neither text, numbers, booleans or times, nor lists of one of those;"
                        + " name the other columns with --keep");
    }

    /** The values of a sparse vector are a list too, but their places are in the list beside them. */
    private void refuseSparse() throws BadInputException {
        Column values = vector.getFirst();
        for (Column other : columns) {
            if (other.kind() == CellKind.LIST
                    && other.namesPositions()
                    && other.group().equals(values.group())
                    && !asked.contains(other)) {
                throw new BadInputException(
                        file,
                        "column " + other + " suggests that " + values + " holds sparse vectors; store them with their"
                                + " zeros, or if they are dense, give --vector-column " + values);
            }
        }
    }

    private List<Column> findVector() throws BadInputException {
        List<Column> all = where(
                columns, column -> !column.equals(id) && !Column.namesIds(column.name()) && !asked.contains(column));
        List<Column> top = where(all, column -> column.group().isEmpty());
        List<Column> nested = where(all, column -> !column.group().isEmpty() && column.kind() == CellKind.LIST);
        boolean named = nested.stream().anyMatch(column -> Column.namesVector(column.name()));
        boolean atTop = top.stream()
                .anyMatch(column -> column.kind() == CellKind.LIST
                        || (!named && column.kind().isNumeric()));
        List<Column> free = atTop || nested.isEmpty() ? top : nested;
        List<Column> lists = where(free, column -> column.kind() == CellKind.LIST);
        List<Column> byName = where(lists.isEmpty() ? free : lists, column -> Column.namesVector(column.name()));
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
        String group = vector.getFirst().group();
        List<Column> free = where(
                columns,
                column -> !used.contains(column)
                        && (column.group().isEmpty() || column.group().equals(group))
                        && (!asked.contains(column) || Column.idRank(column.name()) == 3));
        // A reply's other texts, and columns that are all to be kept, are ids only if their names say so.
        boolean byContent = group.isEmpty() && !options.keepsAll();
        List<Predicate<Column>> preferences = List.of(
                column -> !group.isEmpty() && column.name().equals("custom_id"),
                column -> Column.idRank(column.name()) == 3,
                column -> Column.idRank(column.name()) == 2,
                column -> Column.idRank(column.name()) == 1,
                this::isKeyOfDump,
                column -> byContent && column.kind() == CellKind.TEXT,
                column -> column.couldHoldIds()
                        && column.group().isEmpty()
                        && (column.isIndex() || (byContent && free.size() == 1 && options.vectorColumn() == null)));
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

    /** A database dump has no header, and starts each row with its primary key. */
    private boolean isKeyOfDump(Column column) {
        return column.position() == 0
                && column.name().isEmpty()
                && vector.size() == 1
                && column.values().atLeast(Column.Values.DISTINCT)
                && column.values() != Column.Values.ROW_NUMBERS;
    }

    private BadInputException ambiguous(String what, List<Column> candidates, String option) {
        return new BadInputException(
                file, "several columns could hold " + what + ": " + listed(candidates) + "; choose with " + option);
    }
}
