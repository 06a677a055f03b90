package io.github.nsg4j.io.file;

import io.github.nsg4j.io.BadInputException;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A file of rows, alone or as one of the parts that Spark, Hive and Dask write into a folder.
 *
 * @param partition the columns that the folders above it give as {@code name=value}; a missing value is empty
 */
public record PartFile(Path file, Map<String, String> partition) {
    private static final Pattern DIGITS = Pattern.compile("\\d{1,19}");
    private static final String NO_VALUE = "__HIVE_DEFAULT_PARTITION__";

    /** Returns the file itself, or the parts in a folder and below it, with {@code part-2} before {@code part-10}. */
    public static List<PartFile> of(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            return List.of(new PartFile(path, Map.of()));
        }
        refuseIfItHas(path, "_temporary", "the job that writes this folder has not finished");
        refuseIfItHas(path, "_delta_log", "a Delta table keeps the files of deleted rows too; export it as Parquet");
        List<Path> files;
        try (Stream<Path> all = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
            files = all.filter(file -> !isBookkeeping(path.relativize(file)) && !Files.isDirectory(file))
                    .sorted(Comparator.comparing(PartFile::sortKey).thenComparing(Comparator.naturalOrder()))
                    .toList();
        }
        List<PartFile> parts = new ArrayList<>();
        for (Path file : files) {
            if (!Format.byName(file).equals(Format.byName(files.getFirst()))) {
                throw new BadInputException(
                        path.toString(),
                        "the folder holds files of several kinds, such as " + path.relativize(files.getFirst())
                                + " and " + path.relativize(file) + "; name the files to read");
            }
            parts.add(new PartFile(file, partition(path.relativize(file))));
        }
        return List.copyOf(parts);
    }

    private static void refuseIfItHas(Path folder, String name, String problem) throws BadInputException {
        if (Files.exists(folder.resolve(name))) {
            throw new BadInputException(folder.toString(), problem + " (it holds " + name + ")");
        }
    }

    /** Hadoop's rule, which hides {@code _SUCCESS} and {@code .crc} files. */
    private static boolean isBookkeeping(Path relative) {
        for (Path element : relative) {
            String name = element.toString();
            if (name.startsWith(".") || (name.startsWith("_") && !name.contains("="))) {
                return true;
            }
        }
        return false;
    }

    private static String sortKey(Path file) {
        return DIGITS.matcher(file.toString())
                .replaceAll(digits -> "0".repeat(19 - digits.group().length()) + digits.group());
    }

    private static Map<String, String> partition(Path relative) {
        Map<String, String> columns = new LinkedHashMap<>();
        for (int i = 0; i < relative.getNameCount() - 1; i++) {
            String[] pair = relative.getName(i).toString().split("=", 2);
            if (pair.length == 2) {
                // Only percent escapes are meant: a plus is a plus, and so is a percent sign that starts none.
                String escaped = pair[1].replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25");
                columns.put(
                        pair[0], escaped.equals(NO_VALUE) ? "" : URLDecoder.decode(escaped, StandardCharsets.UTF_8));
            }
        }
        return columns;
    }
}
