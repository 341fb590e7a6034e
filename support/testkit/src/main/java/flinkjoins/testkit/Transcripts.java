package flinkjoins.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Checks the outputs and pictures in all the docs against real runs of one lesson. */
public final class Transcripts {
    static final Pattern COMMAND = Pattern.compile("mvn .*-pl (\\S+) .*exec:java(?: -Dexec.args=\"([^\"]*)\")?");
    private static final Pattern PICTURE = Pattern.compile("--timeline (\\S+\\.svg)");

    private Transcripts() {}

    public static Stream<DynamicTest> check(String module, Run.Program lesson) {
        Map<String, Run> runs = new HashMap<>();
        List<Page> pages = Page.all().stream()
                .filter(page -> page.text().contains("-pl " + module + " "))
                .toList();
        assertThat(pages).as("the pages that run %s", module).isNotEmpty();
        return pages.stream()
                .map(page -> dynamicTest(
                        page.toString(),
                        () -> check(
                                page, module, arguments -> runs.computeIfAbsent(arguments, key -> run(lesson, key)))));
    }

    private static void check(Page page, String module, Function<String, Run> runs) {
        Map<Page.Block, String> truth = new HashMap<>();
        String arguments = null;
        for (Page.Block block : page.blocks()) {
            if (block.language().equals("sh")) {
                arguments = null;
                for (MatchResult command : COMMAND.matcher(block.body().replaceAll("\\\\\n\\s*", ""))
                        .results()
                        .toList()) {
                    arguments =
                            command.group(1).equals(module) ? Objects.requireNonNullElse(command.group(2), "") : null;
                    if (arguments != null
                            && PICTURE.matcher(arguments).find()
                            && block.kind().isEmpty()) {
                        assertThat(runs.apply(arguments).exitCode()).isZero();
                    }
                }
            } else if (arguments != null && block.kind().matches("stdout|stderr")) {
                Run run = runs.apply(arguments);
                truth.put(block, block.filter(block.kind().equals("stdout") ? run.out() : run.err(), 0));
            }
        }
        if (page.file().equals(Repository.ROOT.resolve(module).resolve("README.md"))) {
            assertThat(truth).as("the outputs that %s shows", page).isNotEmpty();
        }
        page.assertBlocks(truth);
    }

    /** A picture that a command in the docs draws is a committed one, and must be what the run gives. */
    private static Run run(Run.Program lesson, String arguments) {
        Matcher picture = PICTURE.matcher(arguments);
        if (!picture.find()) {
            return Run.of(lesson, arguments);
        }
        Path committed = Repository.ROOT.resolve(picture.group(1));
        Path drawn = Inputs.save("", ".svg");
        Run run = Run.of(lesson, picture.replaceFirst(Matcher.quoteReplacement("--timeline '" + drawn + "'")));
        if (Repository.REFRESH) {
            Repository.write(committed, Repository.read(drawn));
        }
        assertThat(Repository.read(committed))
                .as("%s is stale; %s", committed, Repository.HOW_TO_REFRESH)
                .isEqualTo(Repository.read(drawn));
        return run;
    }
}
