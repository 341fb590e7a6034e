package flinkjoins.common.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import flinkjoins.common.data.RowKind;
import flinkjoins.common.feed.FileInput;
import flinkjoins.common.feed.GeneratedInput;
import flinkjoins.common.feed.Input;
import flinkjoins.common.feed.RowFile;
import flinkjoins.common.feed.SocketInput;
import flinkjoins.common.model.Event;
import flinkjoins.common.rule.Side;
import flinkjoins.rows.BadInputException;
import flinkjoins.rows.ReadSettings;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the rows come from, and how they are written. */
public final class InputOptions {
    private static final String GENERATE = "generate";
    private static final Pattern SOCKET = Pattern.compile("socket://(.+):(\\d{1,5})/?");

    @Option(
            names = "--left",
            paramLabel = "INPUT",
            description =
                    "The left rows: a CSV or JSON Lines file, socket://HOST:PORT, or generate. Default: the recorded data.")
    private @Nullable String left;

    @Option(names = "--right", paramLabel = "INPUT", description = "The right rows, likewise.")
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

    @Option(names = "--skip-bad-rows", description = "Report the rows of a file that cannot be read, and go on.")
    public boolean skipBadRows;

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

    /** Surveys a file; see {@link RowFile#survey}. */
    public interface Surveyor {
        <T extends Event> RowFile.Survey survey(RowFile<T> file) throws IOException;
    }

    public ZoneId zone() {
        return zone;
    }

    public boolean isLive() {
        return live;
    }

    public boolean isRecorded() {
        return left == null && right == null && !live;
    }

    public ReadSettings settings(boolean stampAll) {
        return new ReadSettings(zone, encoding.name(), timeUnit, dateOrder, decimal, stampAll);
    }

    /** Refuses options that would have no effect on these two inputs. */
    public void checkUsed(Input<?> leftInput, Input<?> rightInput) {
        boolean generates = leftInput instanceof GeneratedInput || rightInput instanceof GeneratedInput;
        if (!generates && (seed != null || duration != null || !speed.equals("1"))) {
            throw new BadInputException(
                    "--seed, --speed and --duration are for generated rows; add --left generate --right generate");
        }
    }

    public <T extends Event> Input<T> choose(Side side, RowKind<T> kind, boolean stampAll, Surveyor surveyor)
            throws IOException {
        if (maxDelay != null && maxDelay.isNegative()) {
            throw new BadInputException("--max-delay must not be negative");
        }
        String given = side == Side.LEFT ? left : right;
        String name = given == null && live ? kind.live() : given;
        Duration liveDelay = maxDelay != null ? maxDelay : kind.liveDelay();
        if (GENERATE.equals(name)) {
            if (duration != null && duration.toMillis() <= 0) {
                throw new BadInputException("--duration must be above zero");
            }
            return new GeneratedInput<>(kind, liveDelay, seed, speed(), duration);
        } else if (name != null && name.startsWith("socket:")) {
            Matcher socket = SOCKET.matcher(name);
            if (!socket.matches() || Integer.parseInt(socket.group(2)) > 65_535) {
                throw new BadInputException("write it as socket://HOST:PORT, like socket://localhost:9999").at(name);
            }
            ReadSettings typed = new ReadSettings(zone, UTF_8.name(), timeUnit, dateOrder, decimal, stampAll);
            return new SocketInput<>(kind, liveDelay, socket.group(1), Integer.parseInt(socket.group(2)), typed);
        }
        RowFile<T> file =
                new RowFile<>(kind, name, name == null ? ReadSettings.plain(zone, stampAll) : settings(stampAll));
        return new FileInput<>(file, surveyor.survey(file), maxDelay, skipBadRows);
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
