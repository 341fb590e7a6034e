package flinkjoins.benchmarks;

import static java.util.stream.Collectors.collectingAndThen;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import flinkjoins.benchmarks.Comparison.Contender;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The tables and the chart. Of runs that were repeated, the median of the latest rounds counts. */
final class Report {
    private static final String HEADER = """
            | shape | state backend | rows a second | ratio | longest pause, ms | checkpoint, MB | restore, s \
            | live heap, MB | results compared |
            | --- | --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |
            """;
    private static final String LEGEND = """
            Each pair of figures is the rival's, then the library's.
            † marks a run that the time limit cut short, or a checkpoint taken while the state was still growing.
            """;

    private record Pair(Figures rival, Figures library) {
        double ratio() {
            return library.rate() / rival.rate();
        }

        /** A rival that stopped sooner had less state to cope with, so the ratio is a lower bound. */
        String times() {
            return format("%s%.1f×", rival.cutShort() && library.rows() > rival.rows() ? "≥ " : "", ratio());
        }

        String shape() {
            Figures.Cell cell = rival.cell();
            return cell.shape() + (cell.scale() == 1 ? "" : " at scale " + cell.scale());
        }
    }

    private final List<Pair> pairs = new ArrayList<>();

    Report(List<Figures> runs) {
        Map<Figures.Cell, Figures> rivals = medians(runs, Contender.RIVAL);
        medians(runs, Contender.LIBRARY).forEach((cell, library) -> {
            Figures rival = rivals.get(cell);
            if (rival != null) {
                pairs.add(new Pair(rival, library));
            }
        });
        List<String> shapes = Shape.all(1).stream().map(Shape::name).toList();
        pairs.sort(Comparator.comparing(
                pair -> pair.rival.cell(),
                Comparator.comparing(Figures.Cell::backend, Comparator.reverseOrder())
                        .thenComparingInt(cell -> shapes.indexOf(cell.shape()))
                        .thenComparingDouble(Figures.Cell::scale)));
    }

    private static Map<Figures.Cell, Figures> medians(List<Figures> runs, Contender contender) {
        return runs.stream()
                .filter(run -> run.contender() == contender)
                .collect(groupingBy(Figures::cell, collectingAndThen(toList(), Figures::median)));
    }

    private List<Pair> of(Comparison comparison) {
        return pairs.stream()
                .filter(pair -> pair.rival.cell().comparison().equals(comparison.name()))
                .toList();
    }

    /** Fails if the two sides of a row gave different results. */
    String tables() {
        StringBuilder page = new StringBuilder();
        for (Comparison comparison : Comparison.ALL) {
            if (!of(comparison).isEmpty()) {
                page.append("\n## " + comparison.title() + "\n\n" + HEADER);
                of(comparison).forEach(pair -> page.append(row(pair)));
            }
        }
        return page.isEmpty() ? "" : page + "\n" + LEGEND;
    }

    private static String row(Pair pair) {
        Function<Function<Figures, String>, String> both = of -> of.apply(pair.rival) + " / " + of.apply(pair.library);
        return Stream.of(
                        "`" + pair.shape() + "`",
                        pair.rival.cell().backend(),
                        both.apply(Report::rate),
                        "**" + pair.times() + "**",
                        both.apply(Report::pause),
                        both.apply(Report::checkpoint),
                        both.apply(Report::restore),
                        both.apply(Report::heap),
                        format("%,d", pair.rival.checkAgainst(pair.library)))
                .collect(joining(" | ", "| ", " |\n"));
    }

    /** One run by itself. */
    static String line(Figures run) {
        return format(
                "%s rows/s (%,d in %.1f s), pause %s ms, checkpoint %s MB, restore %s s, heap %s MB",
                rate(run), run.rows(), run.seconds(), pause(run), checkpoint(run), restore(run), heap(run));
    }

    private static String rate(Figures run) {
        return format("%,d%s", Math.round(run.rate() / 100) * 100, run.cutShort() ? "†" : "");
    }

    private static String pause(Figures run) {
        return run.pauseSeconds() == 0 ? "–" : format("%,.0f", run.pauseSeconds() * 1000);
    }

    private static String checkpoint(Figures run) {
        Figures.Checkpoint last = run.checkpoint();
        return last == null ? "–" : format("%,.1f%s", last.bytes() / 1e6, last.full() ? "" : "†");
    }

    private static String restore(Figures run) {
        Figures.Checkpoint last = run.checkpoint();
        return last == null ? "–" : format("%.1f%s", last.restoreSeconds(), last.full() ? "" : "†");
    }

    private static String heap(Figures run) {
        return format("%,.0f", run.heapBytes() / 1e6);
    }

    /** The ratios as bars on a logarithmic scale, in SVG. */
    String chart() {
        int timesOne = 260;
        StringBuilder bars = new StringBuilder();
        int y = 24;
        for (Comparison comparison : Comparison.ALL) {
            if (!of(comparison).isEmpty()) {
                y += 30;
                bars.append(format(
                        "<text x='12' y='%d' font-weight='bold'>%s</text>\n",
                        y, comparison.title().replace("`", "")));
            }
            for (Pair pair : of(comparison)) {
                y += 18;
                String backend = pair.rival.cell().backend();
                int end = timesOne + (int) (140 * Math.log10(pair.ratio()));
                bars.append(format("<text x='28' y='%d'>%s, %s</text>", y, pair.shape(), backend))
                        .append(format(
                                "<path d='M%d %dH%d' stroke-width='13' stroke='%s'/>",
                                timesOne, y - 4, end, backend.equals("hashmap") ? "#0072b2" : "#e69f00"))
                        .append(format(
                                "<text x='%d' y='%d'>%s</text>\n", Math.max(end, timesOne) + 5, y, pair.times()));
            }
        }
        return "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 860 " + (y + 16)
                + "' font-family='sans-serif' font-size='13'>\n<rect width='100%' height='100%' fill='white'/>\n"
                + "<text x='12' y='26' font-size='16'>Rows a second, as a multiple of the rival's (log scale)</text>\n"
                + bars + "</svg>\n";
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String format, Object... values) {
        return String.format(Locale.ROOT, format, values);
    }
}
