package flinkjoins.runner;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PackagesTest {
    private static final List<String> LAYERS =
            List.of("launch", "input", "rule", "source", "explain", "output", "runner");

    /** What a lesson may import of the runner, besides the package rule. CONTRIBUTING.md says what each is for. */
    private static final String FOR_LESSONS =
            "Lesson OptionGroup InputOptions LessonInput Generator Origin FileOrigin ResultFormat InputStreams SqlScript";

    /** What the programs that do more than a lesson may import as well. */
    private static final Map<String, String> BESIDES = Map.of(
            "lesson-kafka-cluster", "Launcher Terminal Summary Feed GeneratedOrigin Backlog",
            "lesson-multi-way-join", "Launcher",
            "lesson-sql-joins", "Launcher",
            "lesson-cdc-join", "ExplainOptions",
            "join-files", "ReasonCounts RunSetup Focus TempFolder");

    @Test
    void eachPackageUsesOnlyThoseBeforeIt() throws IOException {
        for (Path file : files(Path.of("src/main/java/flinkjoins/runner"))) {
            int layer = LAYERS.indexOf(file.getParent().getFileName().toString());

            assertThat(imports(file, "(\\w+)")).as(file.toString()).isSubsetOf(LAYERS.subList(0, layer + 1));
        }
    }

    @Test
    void lessonsImportOnlyTheTypesThatAreMeantForThem() throws IOException {
        Set<String> imported = new HashSet<>();
        try (DirectoryStream<Path> modules =
                Files.newDirectoryStream(Path.of("../.."), "{common,join-files,lesson-*}")) {
            for (Path module : modules) {
                String allowed = FOR_LESSONS + " "
                        + BESIDES.getOrDefault(module.getFileName().toString(), "");
                for (Path file : files(module.resolve("src/main"))) {
                    List<String> types = imports(file, "(?!rule\\.)(?:[a-z]+\\.)?([^.;\\s]+)");
                    assertThat(types).as(file.toString()).isSubsetOf(allowed.split(" "));
                    imported.addAll(types);
                }
            }
        }

        assertThat(imported).contains(FOR_LESSONS.split(" "));
    }

    private static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> tree = Files.walk(folder)) {
            return tree.filter(file -> file.toString().matches(".*\\.(java|scala)"))
                    .toList();
        }
    }

    private static List<String> imports(Path file, String name) throws IOException {
        return Pattern.compile("import (?:static )?flinkjoins\\.runner\\." + name)
                .matcher(Files.readString(file))
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
