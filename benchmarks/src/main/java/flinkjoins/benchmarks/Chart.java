package flinkjoins.benchmarks;

import flinkjoins.benchmarks.Bench.Result;
import java.util.List;
import java.util.Locale;

/** Draws the ratios as bars on a logarithmic scale, in SVG. */
final class Chart {
    private static final int WIDTH = 860;
    private static final int TIMES_ONE = 290;
    private static final int DECADE = 190;
    private static final int BAR = 13;
    private static final String HEAP = "#0072b2";
    private static final String ROCKS = "#e69f00";

    private Chart() {}

    static String of(List<Result> results) {
        StringBuilder bars = new StringBuilder();
        int y = 50;
        String baseline = "";
        String workload = "";
        for (Result result : results) {
            if (!result.baseline().equals(baseline)) {
                baseline = result.baseline();
                workload = "";
                y += 28;
                bars.append(text(12, y, "font-weight=\"bold\"", "against " + baseline));
            }
            if (!result.setting().workload().name().equals(workload)) {
                workload = result.setting().workload().name();
                y += 7;
                bars.append(text(28, y + BAR + 4, "", workload));
            }
            int end = x(result.ratio());
            String colour = result.setting().backend().equals("hashmap") ? HEAP : ROCKS;
            bars.append(box(Math.min(end, TIMES_ONE), y, Math.abs(end - TIMES_ONE), BAR - 1, colour));
            String ratio = String.format(Locale.ROOT, "%.1f×", result.ratio());
            bars.append(text(Math.max(end, TIMES_ONE) + 5, y + BAR - 3, "font-size=\"11\"", ratio));
            y += BAR;
        }
        StringBuilder grid = new StringBuilder();
        for (int times : List.of(1, 3, 10, 30, 100, 300)) {
            grid.append(box(x(times), 66, 1, y - 60, "#d8d8d8"));
            grid.append(text(x(times), 60, "text-anchor=\"middle\"", times + "×"));
        }
        return "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 " + WIDTH + " " + (y + 16)
                + "\" font-family=\"sans-serif\" font-size=\"13\">\n"
                + box(0, 0, WIDTH, y + 16, "white")
                + text(12, 26, "font-size=\"16\"", "Rows a second, as a multiple of Flink's own join")
                + box(600, 15, BAR, BAR, HEAP) + text(618, 26, "", "hashmap")
                + box(700, 15, BAR, BAR, ROCKS) + text(718, 26, "", "rocksdb")
                + grid + bars + "</svg>\n";
    }

    private static int x(double ratio) {
        return TIMES_ONE + (int) Math.round(DECADE * Math.log10(ratio));
    }

    private static String box(int x, int y, int width, int height, String fill) {
        return String.format(
                Locale.ROOT,
                "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"/>\n",
                x,
                y,
                width,
                height,
                fill);
    }

    private static String text(int x, int y, String style, String words) {
        return String.format(Locale.ROOT, "<text x=\"%d\" y=\"%d\" %s>%s</text>\n", x, y, style, words);
    }
}
