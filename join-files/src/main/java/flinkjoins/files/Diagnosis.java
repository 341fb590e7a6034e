package flinkjoins.files;

import flinkjoins.rows.Durations;
import flinkjoins.runner.explain.ReasonCounts;
import flinkjoins.runner.source.Focus;
import flinkjoins.runner.source.RunSetup;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** What a run ends with: what the files are like, why rows found no partner, and what a job would need. */
record Diagnosis(Side left, Side right, List<String> code) {

    List<String> lines(ReasonCounts counts) {
        RunSetup setup = counts.setup();
        List<String> lines = new ArrayList<>();
        for (int input = 0; input < 2; input++) {
            List<String> side =
                    new ArrayList<>((input == 0 ? left : right).summary().describe(setup.zone()));
            side.addAll(counts.describe(
                    input, List.of(left.log(), right.log()), new Focus(null, Long.MIN_VALUE, Long.MAX_VALUE)));
            add(lines, input == 0 ? "left" : "right", side);
        }
        Duration chosen = setup.files().getFirst().chosenDelay();
        long delay = chosen != null
                ? chosen.toMillis()
                : Math.max(left.summary().disorder(), right.summary().disorder());
        long held = HeldRows.most(
                setup.rule(), delay, left.log().read(), right.log().read());
        add(
                lines,
                "state",
                List.of("a job would hold " + ReasonCounts.about(held) + (held == 1 ? " row" : " rows")
                        + " at once, with a watermark delay of " + Durations.format(delay)));
        add(lines, "java", code);
        return lines;
    }

    private static void add(List<String> lines, String title, List<String> section) {
        for (int i = 0; i < section.size(); i++) {
            lines.add("%-7s%s".formatted(i == 0 ? title : "", section.get(i)));
        }
    }
}
