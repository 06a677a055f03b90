package io.github.nsg4j.project;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reads every module's compiled classes, so it needs none of their libraries. */
class ArchitectureTest {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final DescribedPredicate<JavaClass> KERNELS = module("simd-kernels");
    private static final DescribedPredicate<JavaClass> STORE = module("mmap-store");
    private static final DescribedPredicate<JavaClass> ENGINE = module("engine");
    private static final DescribedPredicate<JavaClass> LIBRARY =
            KERNELS.or(STORE).or(ENGINE);

    private static JavaClasses project;

    @BeforeAll
    static void readClasses() throws IOException {
        try (Stream<Path> folders = Files.find(ROOT, 4, (path, _) -> path.endsWith("target/classes"))) {
            project = new ClassFileImporter().importPaths(folders.toList());
        }
    }

    private static DescribedPredicate<JavaClass> module(String folder) {
        return DescribedPredicate.describe(
                "in " + folder,
                type -> type.getSource()
                        .filter(source -> source.getUri().getScheme().equals("file"))
                        .filter(source -> Path.of(source.getUri()).startsWith(ROOT.resolve(folder)))
                        .isPresent());
    }

    @Test
    void arrowsPointDownOnly() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("simd-kernels")
                .definedBy(KERNELS)
                .layer("mmap-store")
                .definedBy(STORE)
                .layer("engine")
                .definedBy(ENGINE)
                .layer("vector-io")
                .definedBy(module("vector-io"))
                .layer("eval-tools")
                .definedBy(module("eval-tools"))
                .layer("cli")
                .definedBy(module("cli"))
                .optionalLayer("bench")
                .definedBy(module("bench"))
                .optionalLayer("users")
                .definedBy(module("integrations").or(module("examples")))
                .whereLayer("simd-kernels")
                .mayOnlyBeAccessedByLayers("engine", "bench")
                .whereLayer("mmap-store")
                .mayOnlyBeAccessedByLayers("engine", "bench")
                .whereLayer("engine")
                .mayOnlyBeAccessedByLayers("vector-io", "cli", "bench", "users")
                .whereLayer("vector-io")
                .mayOnlyBeAccessedByLayers("cli", "bench", "users")
                .whereLayer("eval-tools")
                .mayOnlyBeAccessedByLayers("cli", "bench")
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("bench")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("users")
                .mayNotBeAccessedByAnyLayer()
                .check(project);
    }

    @Test
    void usersOfTheEngineSeeOnlyItsPublicPackage() {
        noClasses()
                .that(module("cli")
                        .or(module("vector-io"))
                        .or(module("integrations"))
                        .or(module("examples")))
                .should()
                .dependOnClassesThat(ENGINE.and(JavaClass.Predicates.resideOutsideOfPackage("io.github.nsg4j")))
                .check(project);
    }

    @Test
    void usersOfVectorIoSeeOnlyItsPublicPackage() {
        noClasses()
                .that(DescribedPredicate.not(module("vector-io")))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.github.nsg4j.io.*..")
                .check(project);
    }

    /** A library's API package is left out: its entry points stand above its inner packages, and its values below. */
    @Test
    void packagesFormNoCycles() {
        slices().matching("io.github.nsg4j.(**)")
                .should()
                .beFreeOfCycles()
                .check(project.that(JavaClass.Predicates.resideOutsideOfPackage("io.github.nsg4j.io")));
    }

    @ParameterizedTest
    @CsvSource({
        "engine, io.github.nsg4j, NsgIndex|NsgWriter",
        "vector-io, io.github.nsg4j.io, VectorFiles|VectorInput|RowLoader|GraphFiles"
    })
    void innerPackagesNeverUseTheEntryPoints(String module, String api, String entryPoints) {
        noClasses()
                .that(module(module).and(JavaClass.Predicates.resideOutsideOfPackage(api)))
                .should()
                .dependOnClassesThat()
                .haveNameMatching(Pattern.quote(api) + "\\.(" + entryPoints + ")(\\$.*)?")
                .check(project);
    }

    @Test
    void onlyTheKernelsUseTheVectorApi() {
        noClasses()
                .that(DescribedPredicate.not(KERNELS))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("jdk.incubator.vector..")
                .check(project);
        assertThat(project.that(KERNELS))
                .flatMap(JavaClass::getDirectDependenciesFromSelf)
                .anyMatch(use -> use.getTargetClass().getPackageName().equals("jdk.incubator.vector"));
    }

    @Test
    void theLibraryNeedsOnlyTheJdk() {
        classes()
                .that(LIBRARY)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("io.github.nsg4j..", "java..", "jdk..", "com.sun.management..", "org.jspecify..")
                .check(project);
    }
}
