package io.github.nsg4j.project;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.JavaType;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Describes a package's public API as facts that a user's program may rely on, one a line. A compatible change only
 * adds lines, so a released line that is gone is a break.
 *
 * @param module the module's folder
 */
record PublicApi(String module, String packageName) {
    static final List<PublicApi> ALL = List.of(
            new PublicApi("engine", "io.github.nsg4j"),
            new PublicApi("vector-io", "io.github.nsg4j.io"),
            new PublicApi("integrations/langchain4j", "io.github.nsg4j.langchain4j"),
            new PublicApi("integrations/spring-ai", "io.github.nsg4j.springai"),
            new PublicApi("integrations/spark", "io.github.nsg4j.spark"));

    /** Stores the API of the compiled checkout that the first argument names, in the folder that the second does. */
    public static void main(String[] arguments) throws IOException {
        for (PublicApi api : ALL) {
            Path classes = api.classesIn(Path.of(arguments[0]));
            if (Files.isDirectory(classes)) {
                Files.write(Path.of(arguments[1], api.fileName()), api.describe(classes));
            }
        }
    }

    Path classesIn(Path checkout) {
        return checkout.resolve(module).resolve("target/classes");
    }

    String fileName() {
        return packageName + ".txt";
    }

    SortedSet<String> describe(Path classes) {
        SortedSet<String> facts = new TreeSet<>();
        for (JavaClass type : new ClassFileImporter().importPath(classes)) {
            if (type.getPackageName().equals(packageName)
                    && isVisible(type)
                    && type.getEnclosingClass().map(PublicApi::isVisible).orElse(true)) {
                factsOf(type)
                        .forEach(fact -> facts.add((type.getName() + ": " + fact)
                                .replace(packageName + ".", "")
                                .replace("java.lang.", "")));
            }
        }
        return facts;
    }

    private static List<String> factsOf(JavaClass type) {
        List<String> facts = new ArrayList<>(List.of(type.isInterface() ? "interface" : "class"));
        // Direct ones only, since those further up belong to libraries that may not be at hand.
        type.getSuperclass().ifPresent(parent -> facts.add("is a " + parent.getName()));
        type.getInterfaces().forEach(parent -> facts.add("is a " + parent.getName()));
        if (type.isInterface()) {
            facts.add("implementers define "
                    + type.getMethods().stream()
                            .filter(method -> has(method, JavaModifier.ABSTRACT))
                            .map(PublicApi::signature)
                            .sorted()
                            .toList());
        }
        type.getMembers().stream()
                .filter(member -> isVisible(member) && !has(member, JavaModifier.SYNTHETIC))
                .forEach(member -> facts.add((has(member, JavaModifier.STATIC) ? "static " : "") + signature(member)));
        return facts;
    }

    private static String signature(JavaMember member) {
        if (member instanceof JavaCodeUnit code) {
            String thrown = names(code.getExceptionTypes());
            return code.getName() + "(" + names(code.getParameterTypes()) + ") "
                    + code.getReturnType().getName() + (thrown.isEmpty() ? "" : " throws " + thrown);
        }
        return member.getName() + " " + ((JavaField) member).getType().getName();
    }

    private static String names(List<? extends JavaType> types) {
        return types.stream().map(JavaType::getName).collect(Collectors.joining(", "));
    }

    private static boolean isVisible(HasModifiers element) {
        return has(element, JavaModifier.PUBLIC) || has(element, JavaModifier.PROTECTED);
    }

    private static boolean has(HasModifiers element, JavaModifier modifier) {
        return element.getModifiers().contains(modifier);
    }
}
