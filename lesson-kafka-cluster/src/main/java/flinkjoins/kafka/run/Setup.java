package flinkjoins.kafka.run;

import flinkjoins.kafka.connect.Connectors;
import flinkjoins.rows.ReadSettings;
import java.time.Duration;

/** What the job reads and writes. */
public record Setup(
        Connectors kafka,
        String orders,
        String rates,
        String results,
        String deadLetters,
        Duration orderDelay,
        Duration rateDelay,
        ReadSettings reading) {}
