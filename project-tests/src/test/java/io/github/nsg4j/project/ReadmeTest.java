package io.github.nsg4j.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each Java block of the README is a method body that may use {@code folder}, {@code vectors} and {@code query}. */
class ReadmeTest {
    private static final Pattern JAVA_BLOCK = Pattern.compile("(?ms)^ *```java\\R(.*?)^ *```");
    private static final String SURROUNDINGS = """
            import io.github.nsg4j.*;
            import java.nio.file.*;

            class Block {
                Path folder;
                float[][] vectors;
                float[] query;

                void run() throws Exception {
                    BODY
                }
            }
            """;

    @TempDir
    Path folder;

    @Test
    void everyJavaBlockCompiles() throws IOException {
        List<String> blocks = JAVA_BLOCK
                .matcher(Files.readString(Path.of("../README.md")))
                .results()
                .map(block -> block.group(1))
                .toList();
        assertThat(blocks).isNotEmpty();
        for (String block : blocks) {
            assertThat(errorsIn(block)).as(block).isEmpty();
        }
    }

    @Test
    void aWrongBlockWouldBeCaught() throws IOException {
        assertThat(errorsIn("NsgIndex.open(folder).find(query);")).contains("find");
    }

    private String errorsIn(String block) throws IOException {
        Path source = Files.writeString(folder.resolve("Block.java"), SURROUNDINGS.replace("BODY", block));
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(null, null, errors, "-proc:none", "-d", folder.toString(), source.toString());
        return status == 0 ? "" : "failed: " + errors.toString(UTF_8);
    }
}
