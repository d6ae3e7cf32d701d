package io.reprise.conventions;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the docs name exists. The CLI's tests try their commands, and those of the server's core their policy files. */
class DocsTest {
    private static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();
    private static final Set<String> NOT_SOURCE = Set.of("target", "node_modules", "test", "data", "docs", "e2e");
    private static final List<Path> SOURCES = sourcesIn(ROOT).toList();
    private static final String CODE = textOf(SOURCES.stream());

    static Stream<String> pages() {
        return Stream.concat(childrenOf(ROOT), childrenOf(ROOT.resolve("docs")))
                .map(file -> ROOT.relativize(file).toString())
                .filter(name -> name.endsWith(".md"));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksLeadSomewhere(String name) {
        Path page = ROOT.resolve(name);

        assertThat(all("\\]\\((?!\\w+:)([^)]+)\\)", prose(page))).allSatisfy(link -> {
            String[] parts = link.split("#", 2);
            Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
            assertThat(target).exists();
            if (parts.length == 2) {
                assertThat(anchorsOf(target)).contains(parts[1]);
            }
        });
    }

    @ParameterizedTest
    @MethodSource("pages")
    void variablesAreKnownToTheCode(String name) {
        assertThat(all("\\b(REPRISE_\\w*[A-Z])\\b", read(ROOT.resolve(name))))
                .filteredOn(variable -> !isInCode(variable))
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void benchmarksAndTheirOptionsExist(String name) {
        String script = read(ROOT.resolve("bench"));
        String benchmarks = textOf(
                Stream.concat(sourcesIn(ROOT.resolve("benchmarks")), Stream.of(ROOT.resolve("web-ui/e2e/bench.ts"))));

        assertThat(all("\\./bench ([a-z][^`\n#]*)", read(ROOT.resolve(name)))).allSatisfy(command -> {
            assertThat(all("(?m)^ +([a-z-]+)\\) ", script)).contains(command.split(" ", 2)[0]);
            assertThat(all("--([a-z-]+)", command))
                    .filteredOn(option -> !Pattern.compile("--" + option + "(?![\\w-])")
                            .matcher(benchmarks)
                            .find())
                    .isEmpty();
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"docs/architecture.md", "CONTRIBUTING.md"})
    void thePagesAboutTheCodeNameRealClasses(String name) {
        List<String> files =
                SOURCES.stream().map(file -> file.getFileName().toString()).toList();

        assertThat(all("`([A-Z][a-z]\\w*)(?<!Test)[`.]", prose(ROOT.resolve(name))))
                .isNotEmpty()
                .filteredOn(type -> !files.contains(type + ".java"))
                .isEmpty();
    }

    private static boolean isInCode(String variable) {
        String oidc = "REPRISE_OIDC_";
        return CODE.contains(variable)
                || (variable.startsWith(oidc) && CODE.contains("PREFIX + \"" + variable.substring(oidc.length())));
    }

    /** As GitHub makes them. */
    private static List<String> anchorsOf(Path page) {
        return all("(?m)^#+ (.*)", prose(page)).stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private static String prose(Path page) {
        return read(page).replaceAll("(?s)```.*?```", "");
    }

    private static List<String> all(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static Stream<Path> sourcesIn(Path path) {
        String name = path.getFileName().toString();
        if (!Files.isDirectory(path)) {
            return name.matches(".*\\.(java|properties|sh|ts)") ? Stream.of(path) : Stream.empty();
        }
        return childrenOf(path)
                .filter(child -> !NOT_SOURCE.contains(child.getFileName().toString()))
                .flatMap(DocsTest::sourcesIn);
    }

    private static Stream<Path> childrenOf(Path directory) {
        return Arrays.stream(directory.toFile().listFiles(file -> !file.isHidden()))
                .map(File::toPath)
                .sorted();
    }

    private static String textOf(Stream<Path> files) {
        return files.map(DocsTest::read).collect(joining());
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
