package flinkjoins.runner.explain;

import flinkjoins.joins.JoinType;
import flinkjoins.rows.BadInputException;
import flinkjoins.rows.Durations;
import flinkjoins.rows.RowReader;
import flinkjoins.runner.input.FileOrigin;
import flinkjoins.runner.input.LessonInput;
import flinkjoins.runner.rule.AsOfRule;
import flinkjoins.runner.rule.Reason;
import flinkjoins.runner.rule.TracedRow;
import flinkjoins.runner.source.Focus;
import flinkjoins.runner.source.Report;
import flinkjoins.runner.source.RunSetup;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Counts the rows of two files that found no partner, by reason. Which rows those are is read from the job's results, at
 * one bit a row. The reasons come from going through the files again; of very many rows, from a sample.
 */
public final class ReasonCounts {
    private static final int SAMPLE = 20_000;

    /** A row of a file, with its {@link LessonInput#numberOf number}. */
    public record Row(String key, long time, long line, int number) {
        TracedRow traced(RunSetup setup, int input) {
            return new TracedRow(input, key, time, "the " + setup.input(input).noun() + " on line " + line);
        }
    }

    /** Gives a file's rows in the order of its lines, any number of times. */
    public interface Rows {
        void forEach(Consumer<Row> action);
    }

    private record Explained(Row row, Reason why) {}

    private final RunSetup setup;
    private final List<BitSet> once = List.of(new BitSet(), new BitSet());
    private final List<BitSet> again = List.of(new BitSet(), new BitSet());
    private boolean keysDiffer;

    public ReasonCounts(RunSetup setup) {
        this.setup = setup;
    }

    public RunSetup setup() {
        return setup;
    }

    public void accept(Report.Paired paired) {
        for (int input = 0; input < 2; input++) {
            boolean exact = setup.input(input).isNumbered();
            for (int i = input; i < paired.numbers().length; i += 2) {
                int number = paired.numbers()[i];
                keysDiffer |= number == Report.Paired.STRANGE;
                if (number >= 0) {
                    (exact && once.get(input).get(number) ? again : once)
                            .get(input)
                            .set(number);
                }
            }
        }
    }

    /** The lines for both inputs, from reading the files again. */
    public List<String> describe(Focus focus) {
        if (keysDiffer || !setup.rule().isKnown()) {
            return List.of("no reasons are counted, as the job is not one join on the lesson's keys");
        }
        List<Rows> rows = List.of(reread(0), reread(1));
        List<String> lines = new ArrayList<>();
        for (int input = 0; input < 2; input++) {
            List<String> ofInput = describe(input, rows, focus);
            if (!ofInput.isEmpty()) {
                lines.add(setup.input(input).plural() + ": " + ofInput.getFirst());
                lines.addAll(ofInput.subList(1, ofInput.size()));
            }
        }
        return List.copyOf(lines);
    }

    /** How many of an input's rows have no partner, and then the reasons. Nothing for rows that the join only looks up. */
    public List<String> describe(int input, List<Rows> rows, Focus focus) {
        boolean leftOnly = setup.showsLeftRowsOnly();
        boolean lookedUp = setup.rule() instanceof AsOfRule || !setup.rule().seeksPartner(new TracedRow(1, "", 0, ""));
        if (input == 1 && (leftOnly || lookedUp)) {
            return List.of();
        }
        Sample late = new Sample(1);
        Sample alone = new Sample(SAMPLE);
        forEach(input, rows, (row, dropped) -> {
            if (!focus.contains(row.key(), row.time())) {
                return;
            } else if (dropped) {
                late.add(row);
            } else if (once.get(input).get(row.number()) == (setup.type() == JoinType.ANTI)) {
                alone.add(row);
            }
        });
        boolean exact = setup.input(input).isNumbered();
        List<String> lines = new ArrayList<>();
        lines.add((exact || alone.count == 0 ? "" : "about ") + count(alone.count + late.count) + " found no partner"
                + (exact && !leftOnly ? ", " + count(again.get(input).cardinality()) + " found several" : ""));
        if (late.count > 0) {
            Reason reason = new Reason("late", "it was more than --max-delay behind an earlier line");
            lines.addAll(group(List.of(new Explained(late.rows.getFirst(), reason)), count(late.count)));
        }
        if (alone.count > 0) {
            lines.addAll(reasons(input, rows, alone));
        }
        return List.copyOf(lines);
    }

    private List<String> reasons(int input, List<Rows> rows, Sample alone) {
        alone.rows.sort(Comparator.comparingLong(Row::line));
        PartnerSearch search = new PartnerSearch(
                setup,
                1 - input,
                alone.rows.stream().map(row -> row.traced(setup, input)).toList());
        forEach(1 - input, rows, search::see);
        Map<String, List<Explained>> groups = new LinkedHashMap<>();
        for (Row row : alone.rows) {
            Reason why = search.explain(row.traced(setup, input));
            groups.computeIfAbsent(why.kind() + Long.signum(why.miss()), kind -> new ArrayList<>())
                    .add(new Explained(row, why));
        }
        return groups.values().stream()
                .sorted(Comparator.comparingInt(group -> -group.size()))
                .flatMap(group -> {
                    long count = alone.count * group.size() / alone.rows.size();
                    return group(group, alone.count > SAMPLE ? about(count) : count(count)).stream();
                })
                .toList();
    }

    private static List<String> group(List<Explained> group, String count) {
        Explained first = group.getFirst();
        List<Long> misses =
                group.stream().map(row -> Math.abs(row.why().miss())).sorted().toList();
        String least = Durations.roughly(misses.get(misses.size() / 10));
        String most = Durations.roughly(misses.get(misses.size() - 1 - misses.size() / 10));
        String distance = "the nearest partners are " + (misses.size() < 10 ? "" : "mostly ")
                + (least.equals(most) ? most : least + " to " + most)
                + (first.why().miss() < 0 ? " before the bound" : " after the bound");
        String start = "  " + count + ": " + first.why().kind();
        String example = "line " + first.row().line() + ": "
                + BadInputException.printable(first.why().text());
        return first.why().miss() == 0
                ? List.of(start + ", as on " + example)
                : List.of(start + ", as on " + example, "    " + distance);
    }

    /** Gives each row, and whether it was too late to take part. */
    private void forEach(int input, List<Rows> rows, BiConsumer<Row, Boolean> action) {
        Duration delay = setup.files().get(input).chosenDelay();
        boolean mayDrop = delay != null && setup.rule().dropsLateRows(input);
        long behind = delay == null ? 0 : delay.toMillis() + 1;
        long[] watermark = {Long.MIN_VALUE};
        rows.get(input).forEach(row -> {
            action.accept(row, mayDrop && setup.rule().isLate(row.time(), watermark[0]));
            watermark[0] = Math.max(watermark[0], row.time() - behind);
        });
    }

    private Rows reread(int position) {
        return action -> reread(setup.files().get(position), position, action);
    }

    private <T> void reread(FileOrigin<T> origin, int position, Consumer<Row> action) {
        var tracer = setup.streams().get(position).tracer(position);
        try (RowReader<T> reader = origin.file().open(reportedBefore -> {})) {
            for (T row = reader.next(); row != null; row = reader.next()) {
                TracedRow traced = tracer.apply(row);
                action.accept(new Row(
                        traced.key(),
                        traced.time(),
                        reader.line(),
                        origin.input().numberOf(row)));
            }
        }
    }

    public static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** An estimate, to three digits. */
    public static String about(long count) {
        return "about " + count(new BigDecimal(count, new MathContext(3)).longValue());
    }

    /** Any row is as likely to be in it as any other, and the same files give the same sample. */
    private static final class Sample {
        final List<Row> rows = new ArrayList<>();
        private final Random random = new Random(0);
        private final int size;
        long count;

        Sample(int size) {
            this.size = size;
        }

        void add(Row row) {
            long place = ++count <= size ? -1 : random.nextLong(count);
            if (place < 0) {
                rows.add(row);
            } else if (place < size) {
                rows.set((int) place, row);
            }
        }
    }
}
