package flinkjoins.runner.input;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Made-up rows.
 *
 * @param seed null for rows that differ on every run and start now
 * @param speed how many times as fast as the wall clock event time passes; may be infinite
 * @param length how much event time to make rows for; null for no end
 */
public record GeneratedOrigin<T>(
        LessonInput<T> input,
        Duration maxDelay,
        @Nullable Long seed,
        double speed,
        @Nullable Duration length) implements Origin<T> {

    private static final Instant SEEDED_START = Instant.parse("2024-01-01T00:00:00Z");

    @Override
    public boolean isLive() {
        return Double.isFinite(speed);
    }

    @Override
    public Feed<T> open(Instant now, Consumer<String> messages, Runnable badRow) {
        Generator<T> generator = requireNonNull(input.generator);
        // Neighbouring seeds give Random nearly the same first numbers, so each input scrambles them its own way.
        Random random = seed == null
                ? new Random()
                : new Random(new SplittableRandom(seed + input.plural().hashCode()).nextLong());
        Instant start = seed == null ? now.truncatedTo(ChronoUnit.SECONDS) : SEEDED_START;
        long opened = (seed == null ? start : now).toEpochMilli();
        return new Feed<>() {
            private Duration elapsed = generator.offset();

            @Override
            public @Nullable T next() {
                ended = length != null && elapsed.compareTo(length) >= 0;
                if (ended) {
                    return null;
                }
                T row = generator.maker().make(random, start.plus(elapsed));
                elapsed = elapsed.plus(generator.period());
                return row;
            }

            @Override
            public boolean isDue(T row) {
                return !isLive()
                        || (double) (input.timeOf(row) - start.toEpochMilli()) / speed
                                <= (double) (System.currentTimeMillis() - opened);
            }
        };
    }
}
