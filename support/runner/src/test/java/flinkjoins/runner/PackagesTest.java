package flinkjoins.runner;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PackagesTest {
    private static final List<String> LAYERS =
            List.of("launch", "input", "rule", "source", "explain", "output", "runner");

    @Test
    void eachPackageUsesOnlyThoseBeforeIt() throws IOException {
        try (Stream<Path> tree = Files.walk(Path.of("src/main/java/flinkjoins/runner"))) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                int layer = LAYERS.indexOf(file.getParent().getFileName().toString());
                Stream<String> used = Pattern.compile("import flinkjoins\\.runner\\.(\\w+)")
                        .matcher(Files.readString(file))
                        .results()
                        .map(match -> match.group(1));

                assertThat(used).as(file.toString()).isSubsetOf(LAYERS.subList(0, layer + 1));
            }
        }
    }
}
