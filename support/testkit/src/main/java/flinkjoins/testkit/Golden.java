package flinkjoins.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import flinkjoins.runner.launch.GoldenCheck;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A lesson's golden files: {@code golden/default.jsonl}, and one for each line of {@code golden/cases.txt}. */
public record Golden(Path file, String arguments) {

    public static List<Golden> of(String module) {
        Path folder = Repository.ROOT.resolve(module).resolve("golden");
        List<Golden> cases = new ArrayList<>(List.of(new Golden(folder.resolve("default.jsonl"), "")));
        Repository.read(folder.resolve("cases.txt"))
                .lines()
                .map(line -> line.split(":", 2))
                .forEach(line -> cases.add(new Golden(folder.resolve(line[0] + ".jsonl"), line[1].strip())));
        return cases;
    }

    /** Compares the bytes. Call it after the reference has agreed, so that a refresh never records a wrong result. */
    public void assertPrinted(Run run) {
        assertThat(run.exitCode()).as(run.err()).isZero();
        if (Repository.REFRESH) {
            Repository.write(file, run.out());
        }
        String diff = GoldenCheck.diff(Repository.read(file), run.out());
        if (!diff.isEmpty()) {
            throw new AssertionError(
                    "The output differs from " + file + "; " + Repository.HOW_TO_REFRESH + "\n" + diff);
        }
    }

    @Override
    public String toString() {
        return file.getFileName() + " " + arguments;
    }
}
