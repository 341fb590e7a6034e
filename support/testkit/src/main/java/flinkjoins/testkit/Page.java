package flinkjoins.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A Markdown file and its fenced blocks. A comment on the line before a block says where its text comes from; see
 * CONTRIBUTING.md.
 */
record Page(Path file, String text) {
    private static final Pattern BLOCK =
            Pattern.compile("(?:^<!-- ([^\\n]*) -->\\n)?^```(\\w*)\\n(.*?)^```$", Pattern.MULTILINE | Pattern.DOTALL);

    /** A block, with the parts of its comment: {@code <!-- kind | argument | argument -->}. */
    record Block(String kind, List<String> arguments, String language, String body, int start, int end) {

        /** The lines that match the argument at {@code index}; all of them if there is no such argument. */
        String filter(String lines, int index) {
            Pattern wanted = Pattern.compile(index < arguments.size() ? arguments.get(index) : "");
            String kept = lines.lines()
                    .filter(wanted.asPredicate())
                    .map(line -> line + "\n")
                    .collect(Collectors.joining());
            assertThat(kept)
                    .as("the lines of a %s block that match \"%s\" in:%n%s", kind, wanted, lines)
                    .isNotEmpty();
            return kept;
        }
    }

    static List<Page> all() {
        return Repository.files(Repository.ROOT).stream()
                .filter(file -> file.toString().endsWith(".md"))
                .map(file -> new Page(file, Repository.read(file)))
                .toList();
    }

    List<Block> blocks() {
        return BLOCK.matcher(text)
                .results()
                .map(block -> {
                    List<String> parts = List.of(
                            Objects.requireNonNullElse(block.group(1), "").split(" \\| ", -1));
                    return new Block(
                            parts.get(0),
                            parts.subList(1, parts.size()),
                            block.group(2),
                            block.group(3),
                            block.start(3),
                            block.end(3));
                })
                .toList();
    }

    String prose() {
        return BLOCK.matcher(text).replaceAll("");
    }

    /** Fails unless each block holds the text given for it; on a refresh, writes that text in. */
    void assertBlocks(Map<Block, String> truth) {
        StringBuilder fresh = new StringBuilder(text);
        truth.entrySet().stream()
                .sorted(Comparator.comparingInt(entry -> -entry.getKey().start()))
                .forEach(entry -> {
                    Block block = entry.getKey();
                    if (!Repository.REFRESH) {
                        assertThat(block.body())
                                .as(
                                        "%s, line %d; %s",
                                        this,
                                        text.substring(0, block.start()).lines().count(),
                                        Repository.HOW_TO_REFRESH)
                                .isEqualTo(entry.getValue());
                    }
                    fresh.replace(block.start(), block.end(), entry.getValue());
                });
        if (!text.contentEquals(fresh)) {
            Repository.write(file, fresh.toString());
        }
    }

    @Override
    public String toString() {
        return Repository.ROOT.relativize(file).toString();
    }
}
