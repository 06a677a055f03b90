package io.github.nsg4j.io.columns;

import io.github.nsg4j.io.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the columns that an option names: by path, by name in any case, or by position from 1. */
record ColumnNames(String file, List<Column> columns) {
    private static final int MAX_LISTED = 8;

    static List<Column> where(List<Column> columns, Predicate<Column> test) {
        return columns.stream().filter(test).toList();
    }

    static String listed(List<Column> columns) {
        return columns.stream().limit(MAX_LISTED).map(Column::toString).collect(Collectors.joining(", "))
                + (columns.size() > MAX_LISTED ? ", ... " + columns.getLast() : "");
    }

    List<Column> matching(String name) {
        return Stream.<Predicate<Column>>of(
                        column -> column.path().equals(name),
                        column -> column.path().equalsIgnoreCase(name),
                        column -> column.name().equals(name),
                        column -> String.valueOf(column.position() + 1).equals(name))
                .map(test -> where(columns, test))
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** The fields of the group of that name, if there is one. */
    List<Column> inGroup(String name) {
        return where(columns, column -> (column.group() + ".").startsWith(name + "."));
    }

    Column one(String name) throws BadInputException {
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

    /** Takes a name, or names and ranges between commas. */
    List<Column> several(String names) throws BadInputException {
        if (!matching(names).isEmpty()) {
            return List.of(one(names));
        }
        List<Column> chosen = new ArrayList<>();
        for (String part : names.split(",", -1)) {
            String[] ends = part.split("-", -1);
            if (ends.length != 2 || !matching(part).isEmpty()) {
                chosen.add(one(part));
                continue;
            }
            int first = columns.indexOf(one(ends[0]));
            int last = ends[1].isEmpty() ? columns.size() - 1 : columns.indexOf(one(ends[1]));
            if (last < first) {
                throw new BadInputException(file, "the columns '" + part + "' run backwards");
            }
            chosen.addAll(columns.subList(first, last + 1));
        }
        return List.copyOf(chosen);
    }
}
