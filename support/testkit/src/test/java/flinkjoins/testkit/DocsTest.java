package flinkjoins.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The parts of the docs that can be checked without running a lesson. */
class DocsTest {
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");

    static List<Page> pages() {
        return Page.all();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void excerptsAreWhatTheirSourcesSay(Page page) {
        Map<Page.Block, String> truth = new HashMap<>();
        for (Page.Block block : page.blocks()) {
            if (block.kind().equals("file")) {
                truth.put(block, block.filter(source(page, block), 1));
            } else if (block.kind().equals("code")) {
                truth.put(block, excerpt(source(page, block).lines().toList(), block.arguments()));
            }
        }
        page.assertBlocks(truth);
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyBlockIsACommandOrSaysWhereItComesFrom(Page page) {
        String command = "";
        for (Page.Block block : page.blocks()) {
            boolean isCommand = block.language().equals("sh");
            command = isCommand ? block.body() : command;
            assertThat(block.kind())
                    .as("the comment before:%n%s", block.body())
                    .matches(isCommand ? "|fails|not run: .+" : "file|code|stdout|stderr|not checked: .+");
            if (block.kind().startsWith("std")) {
                assertThat(command).as("the command before:%n%s", block.body()).containsPattern(Transcripts.COMMAND);
            }
        }
        assertThat(page.prose()).as("blocks must not be indented").doesNotContain("```");
    }

    @ParameterizedTest
    @MethodSource("pages")
    void relativeLinksResolve(Page page) {
        LINK.matcher(page.prose()).results().forEach(link -> {
            Path target = link.group(1).isEmpty() ? page.file() : page.file().resolveSibling(link.group(1));
            assertThat(target).exists();
            if (link.group(2) != null) {
                assertThat(anchors(target)).as("the headings of %s", target).contains(link.group(2));
            }
        });
    }

    @Test
    void everyTimelineHasACommandThatRedrawsIt() {
        String docs = Page.all().stream().map(Page::text).collect(Collectors.joining());
        assertThat(Repository.files(Repository.ROOT))
                .map(file -> Repository.ROOT.relativize(file).toString().replace(File.separatorChar, '/'))
                .filteredOn(file -> file.startsWith("lesson-") && file.endsWith(".svg"))
                .allMatch(file -> docs.contains("--timeline " + file));
    }

    /** The file whose path ends as the comment says: in the page's own folder if there is one, or else anywhere. */
    private static String source(Page page, Page.Block block) {
        String name = block.arguments().get(0);
        return Stream.of(page.file().getParent(), Repository.ROOT)
                .flatMap(folder -> Repository.files(folder).stream())
                .filter(file -> file.endsWith(name))
                .findFirst()
                .map(Repository::read)
                .orElseThrow(() -> new AssertionError(page + " quotes " + name + ", which does not exist"));
    }

    /** From the first line with one text to the next with another, or else to the end of that statement or block. */
    private static String excerpt(List<String> lines, List<String> arguments) {
        int first = find(lines, 0, arguments.get(1));
        int last = first;
        if (arguments.size() > 2) {
            last = find(lines, first, arguments.get(2));
        } else {
            while (lines.get(last).strip().matches("(/\\*\\*|\\*|//|@).*")) {
                last++;
            }
            String indent = lines.get(first).replaceAll("\\S.*", "");
            while (last + 1 < lines.size() && continues(lines, last + 1, indent)) {
                last++;
            }
        }
        return String.join("\n", lines.subList(first, last + 1)).stripIndent() + "\n";
    }

    private static boolean continues(List<String> lines, int at, String indent) {
        String line = lines.get(at);
        return line.isEmpty()
                ? at + 1 < lines.size() && lines.get(at + 1).startsWith(indent + " ")
                : line.matches(indent + "[ })].*");
    }

    private static int find(List<String> lines, int from, String text) {
        return IntStream.range(from, lines.size())
                .filter(at -> lines.get(at).contains(text))
                .findFirst()
                .orElseThrow(() -> new AssertionError("The quoted source has no line with: " + text));
    }

    private static List<String> anchors(Path page) {
        return Repository.read(page)
                .lines()
                .filter(line -> line.matches("#+ .*"))
                .map(line -> line.toLowerCase(Locale.ROOT)
                        .replaceAll("^#+ |[^\\p{L}\\d _-]", "")
                        .replace(' ', '-'))
                .toList();
    }
}
