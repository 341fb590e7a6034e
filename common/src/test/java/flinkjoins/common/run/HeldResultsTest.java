package flinkjoins.common.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeldResultsTest {

    @Test
    void resultsComeOutInOrderWhetherTheyWaitedInMemoryOrOnDisk(@TempDir Path folder) throws IOException {
        Random random = new Random(1);
        List<String> expected = new ArrayList<>();
        List<String> taken = new ArrayList<>();
        List<File> files = new ArrayList<>();
        Supplier<File> newFile = () -> {
            files.add(folder.resolve("run" + files.size()).toFile());
            return files.get(files.size() - 1);
        };
        try (HeldResults held = new HeldResults(newFile, 2_000)) {
            for (int watermark = 100; watermark < 200; watermark++) {
                for (int i = watermark < 190 ? random.nextInt(30) : 0; i > 0; i--) {
                    int time = watermark + random.nextInt(10);
                    expected.add(time + " 男" + random.nextInt(20));
                    held.add(time, expected.get(expected.size() - 1));
                }
                for (String line = held.poll(watermark); line != null; line = held.poll(watermark)) {
                    taken.add(line);
                }
            }
        }

        assertThat(taken).isEqualTo(expected.stream().sorted().toList());
        assertThat(files).isNotEmpty().noneMatch(File::exists);
    }
}
