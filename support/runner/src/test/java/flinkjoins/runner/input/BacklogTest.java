package flinkjoins.runner.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BacklogTest {

    @Test
    void entriesComeOutInOrderWhetherTheyWaitedInMemoryOrOnDisk() {
        Random random = new Random(1);
        List<String> added = new ArrayList<>();
        List<String> taken = new ArrayList<>();
        long mostFiles = 0;
        try (Backlog backlog = new Backlog(2_000)) {
            for (int watermark = 100; watermark < 200; watermark++) {
                for (int i = watermark < 190 ? random.nextInt(30) : 0; i > 0; i--) {
                    int time = watermark + random.nextInt(10);
                    String entry = time + (random.nextBoolean() ? " 男" : " x") + random.nextInt(20);
                    added.add(entry);
                    backlog.add(time, entry.getBytes(UTF_8));
                }
                mostFiles = Math.max(mostFiles, backlog.files());
                for (byte[] entry = backlog.poll(watermark); entry != null; entry = backlog.poll(watermark)) {
                    taken.add(new String(entry, UTF_8));
                }
            }
        }

        assertThat(taken).isEqualTo(added.stream().sorted().toList());
        assertThat(mostFiles).isGreaterThan(1);
    }
}
