package flinkjoins.runner.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import flinkjoins.rows.BadInputException;
import flinkjoins.rows.CutTimes;
import flinkjoins.rows.CutTimes.Keyed;
import flinkjoins.rows.ReadSettings;
import flinkjoins.rows.RowFile;
import flinkjoins.runner.launch.OptionGroup;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the rows come from, and how they are written. */
public final class InputOptions extends OptionGroup {
    private static final String GENERATE = "generate";
    private static final Pattern SOCKET = Pattern.compile("socket://(.+):(\\d{1,5})/?");

    @Option(
            names = "--left",
            paramLabel = "INPUT",
            description =
                    "The left rows: a CSV or JSON Lines file, socket://HOST:PORT, or generate. Default: the recorded data.")
    private @Nullable String left;

    @Option(names = "--right", paramLabel = "INPUT", description = "The right rows, as for --left.")
    private @Nullable String right;

    @Option(names = "--live", description = "The lesson's live set-up: typed rows, or generated orders and rates.")
    private boolean live;

    @Option(
            names = "--max-delay",
            paramLabel = "D",
            description = "How far out of order a row may be. Default for a file: as far as any of its rows is.")
    private @Nullable Duration maxDelay;

    @Option(
            names = "--zone",
            paramLabel = "ID",
            description = "For times without an offset, printed times and day windows. Default: UTC.")
    private ZoneId zone = ZoneOffset.UTC;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "The files' encoding, such as GBK. Default: UTF-8.")
    private Charset encoding = UTF_8;

    @Option(
            names = "--time-unit",
            paramLabel = "UNIT",
            description = "The unit of times written as numbers: s, ms (default), us or ns.")
    private ReadSettings.@Nullable Unit timeUnit;

    @Option(names = "--date-order", paramLabel = "ORDER", description = "How to read 03/05/2024: dmy or mdy.")
    private ReadSettings.@Nullable DateOrder dateOrder;

    @Option(
            names = "--decimal",
            paramLabel = "MARK",
            description = "How to read 1.234 and 1,234: the decimal mark is a point or a comma.")
    private ReadSettings.@Nullable Decimal decimal;

    @Option(
            names = "--cut-to-millis",
            description = "Cut finer digits off times, even where that may change the result.")
    private boolean cutToMillis;

    @Option(names = "--skip-bad-rows", description = "Report the rows of a file that cannot be read, and go on.")
    private boolean skipBadRows;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Generate the same rows, with the same times, on every run.")
    private @Nullable Long seed;

    @Option(
            names = "--speed",
            paramLabel = "N",
            description = "Generate rows N times as fast as real time; max for no pauses. Default: 1.")
    private String speed = "1";

    @Option(
            names = "--duration",
            paramLabel = "D",
            description = "Stop generating after this much event time. Default: never.")
    private @Nullable Duration duration;

    private boolean stampAll;

    @Override
    protected void check() {
        if (maxDelay != null && maxDelay.isNegative()) {
            throw new BadInputException("--max-delay must not be negative");
        } else if (duration != null && duration.toMillis() <= 0) {
            throw new BadInputException("--duration must be above zero");
        } else if (isGiven("--check") && (left != null || right != null || live)) {
            throw new BadInputException("--check runs the recorded data; leave out --left, --right and --live");
        }
    }

    public ZoneId zone() {
        return zone;
    }

    /** The {@code --max-delay} that was given, if any. */
    public Optional<Duration> maxDelay() {
        return Optional.ofNullable(maxDelay);
    }

    /** Refuses finer digits in files, where their cut may change the result. Only two files can be compared first. */
    public void checkCutTimes(Collection<Origin<?>> origins, BiConsumer<Keyed<?>, Keyed<?>> compare) {
        List<Keyed<?>> files = origins.stream()
                .filter(origin -> !cutToMillis && origin instanceof FileOrigin)
                .<Keyed<?>>map(file -> ((FileOrigin<?>) file).keyed())
                .toList();
        if (files.size() < origins.size()) {
            files.forEach(CutTimes::checkNone);
        } else if (files.size() == 2) {
            compare.accept(files.get(0), files.get(1));
        }
    }

    /** Gives every typed row the time of its arrival, as processing time does. */
    public void stampOnArrival() {
        stampAll = true;
    }

    public ReadSettings settings() {
        return new ReadSettings(zone, encoding.name(), timeUnit, dateOrder, decimal, cutToMillis, stampAll);
    }

    /** Refuses options that would have no effect on these inputs. */
    public void checkUsed(Collection<Origin<?>> origins) {
        if (origins.stream().noneMatch(GeneratedOrigin.class::isInstance)
                && Stream.of("--seed", "--speed", "--duration").anyMatch(this::isGiven)) {
            throw new BadInputException(
                    "--seed, --speed and --duration are for generated rows; add --left generate --right generate");
        }
    }

    /** Where the input at this position, counted from 0, comes from. A file is read once, now. */
    public <T> Origin<T> choose(
            int position, LessonInput<T> input, Consumer<BadInputException> skipped, Consumer<T> eachRow) {
        String given = input.place != null ? input.place : position == 0 ? left : position == 1 ? right : null;
        String name = given == null && live ? input.live : given;
        Duration liveDelay = maxDelay != null ? maxDelay : input.liveDelay;
        if (GENERATE.equals(name)) {
            if (input.generator == null) {
                throw new BadInputException("the " + input.plural() + " cannot be generated; give a file");
            }
            return new GeneratedOrigin<>(input, liveDelay, seed, speed(), duration);
        } else if (name != null && name.startsWith("socket:")) {
            Matcher socket = SOCKET.matcher(name);
            if (!socket.matches() || Integer.parseInt(socket.group(2)) > 65_535) {
                throw new BadInputException("write it as socket://HOST:PORT, like socket://localhost:9999").at(name);
            }
            return new SocketOrigin<>(input, liveDelay, socket.group(1), Integer.parseInt(socket.group(2)), settings());
        }
        RowFile<T> file;
        if (name != null) {
            file = RowFile.onDisk(name, input.columns(), settings());
        } else if (input.recorded() != null) {
            file = RowFile.onClassPath(input.recorded(), input.columns(), ReadSettings.plain(zone, stampAll));
        } else {
            throw new BadInputException("name a file of " + input.plural()
                    + (position == 0 ? " with --left" : position == 1 ? " with --right" : ""));
        }
        return FileOrigin.inspect(input, file, maxDelay, skipBadRows ? skipped : null, eachRow);
    }

    private double speed() {
        if (speed.equalsIgnoreCase("max")) {
            return Double.POSITIVE_INFINITY;
        } else if (!speed.matches("\\d{1,9}(\\.\\d{1,9})?") || Double.parseDouble(speed) == 0) {
            throw new BadInputException("--speed must be a number above zero, like 10, or max");
        }
        return Double.parseDouble(speed);
    }
}
