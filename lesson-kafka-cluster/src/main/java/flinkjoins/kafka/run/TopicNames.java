package flinkjoins.kafka.run;

import java.util.List;

/** The two topics that the job reads, and the two that it writes. */
public record TopicNames(String orders, String rates, String results, String deadLetters) {

    List<String> all() {
        return List.of(deadLetters, results, orders, rates);
    }
}
