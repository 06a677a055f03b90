package io.github.nsg4j.project;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.nsg4j.NsgIndex;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the Java block of docs/input-files.md, which may use {@code file} and {@code folder}. */
class InputFilesPageTest {
    private static final String SURROUNDINGS = """
            import io.github.nsg4j.*;
            import io.github.nsg4j.io.*;
            import java.nio.file.*;

            public class Block {
                public static void run(Path file, Path folder) throws Exception {
                    BODY
                }
            }
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"real.fvecs, 1", "real-ids.h5, 1003", "real-ids-snappy.parquet, 1003"})
    void theBlockIndexesAFile(String name, long secondId) throws Exception {
        String page = Files.readString(Path.of("../docs/input-files.md"));
        String block = page.split("```java\\R", -1)[1].split("```", -1)[0];
        Path source = Files.writeString(folder.resolve("Block.java"), SURROUNDINGS.replace("BODY", block));
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()))
                .isZero();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            loader.loadClass("Block")
                    .getMethod("run", Path.class, Path.class)
                    .invoke(
                            null,
                            Path.of("../vector-io/src/test/resources/formats/same", name),
                            folder.resolve("index"));
        }
        try (NsgIndex index = NsgIndex.open(folder.resolve("index"))) {
            assertThat(index.size()).isEqualTo(37);
            assertThat(index.vector(secondId)).startsWith(-2.375f, -0.25f);
        }
    }
}
