package io.github.nsg4j.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Programs written for the last release still compile and link. {@code scripts/store-public-api} records a release. */
class PublicApiTest {
    private static final Path RELEASED = Path.of("src/test/resources/released-api");

    @TempDir
    Path folder;

    static Stream<PublicApi> released() {
        return PublicApi.ALL.stream().filter(api -> Files.exists(RELEASED.resolve(api.fileName())));
    }

    @ParameterizedTest
    @MethodSource("released")
    void nothingReleasedIsGone(PublicApi api) throws IOException {
        Path classes = api.classesIn(Path.of(".."));
        assumeThat(classes).as("this build includes the module").isDirectory();
        List<String> gone = new ArrayList<>(Files.readAllLines(RELEASED.resolve(api.fileName())));
        gone.removeAll(api.describe(classes));
        assertThat(gone)
                .as(
                        "for a break on purpose, remove these from %s and give the upgrade step in CHANGELOG.md",
                        api.fileName())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            public interface A { int f(int x); default void g() {} } | true
            public interface A { int f(int x); void g(); }           | false
            public interface A { long f(int x); }                    | false
            public interface A { int f(int x) throws Exception; }    | false
            interface A { int f(int x); }                            | false
            """)
    void breaksAreToldFromAdditions(String changed, boolean compatible) throws IOException {
        Set<String> before = describe("public interface A { int f(int x); }");
        assertThat(describe(changed).containsAll(before)).isEqualTo(compatible);
    }

    private Set<String> describe(String source) throws IOException {
        Path classes = Files.createTempDirectory(folder, null);
        Path file = Files.writeString(classes.resolve("A.java"), "package p; " + source);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-d", classes.toString(), file.toString()))
                .isZero();
        return new PublicApi("", "p").describe(classes);
    }
}
