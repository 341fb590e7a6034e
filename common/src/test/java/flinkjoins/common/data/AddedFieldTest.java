package flinkjoins.common.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A learner adds a field to a record, and edits no other file. */
class AddedFieldTest {
    private static final String PROBE = """
            import flinkjoins.common.data.StaffData;
            import flinkjoins.common.model.*;
            import flinkjoins.rows.*;
            import java.time.*;

            public class Probe {
                public static void main(String[] args) {
                    var typed = new TypedLines<>(StaffData.STAFF.columns(), ReadSettings.plain(ZoneOffset.UTC, false));
                    Staff member = typed.parse("{\\"id\\":1,\\"name\\":\\"A\\",\\"floor\\":7}", Instant.EPOCH);
                    Profile profile = new Profile("1", "A", "f", "cook", Instant.EPOCH);
                    System.out.print(StaffData.AS_JSON.line(StaffProfile.of(member, profile), ZoneOffset.UTC));
                }
            }
            """;

    /** Tests count too, since an exercise's test does not run until they all compile. */
    @Test
    void onlyAResultRecordItselfCallsItsConstructor() throws IOException {
        String records = "StaffProfile|PricedOrder|Person|Settlement|NamedFlight|FlightWithPlane|Outcome|Trip";
        Pattern call = Pattern.compile("new (" + records + ")\\(|\\b(" + records + ")::new");
        List<String> callers = new ArrayList<>();
        for (Path file : sources()) {
            call.matcher(Files.readString(file)).results().forEach(match -> {
                String record = match.group(1) != null ? match.group(1) : match.group(2);
                assertThat(file).as("call %s.of instead", record).hasFileName(record + ".java");
                callers.add(file.toString());
            });
        }

        assertThat(callers).isNotEmpty().doesNotHaveDuplicates();
    }

    private static List<Path> sources() throws IOException {
        List<Path> folders = new ArrayList<>(List.of(Path.of("src/main")));
        try (DirectoryStream<Path> lessons = Files.newDirectoryStream(Path.of(".."), "lesson-*")) {
            lessons.forEach(lesson -> folders.add(lesson.resolve("src")));
        }
        List<Path> sources = new ArrayList<>();
        for (Path folder : folders) {
            try (Stream<Path> tree = Files.walk(folder)) {
                tree.filter(file -> file.toString().matches(".*\\.(java|scala)"))
                        .forEach(sources::add);
            }
        }
        return sources;
    }

    @Test
    void aFieldAddedToARowIsReadAndPrintedAndSoIsOneAddedToAResult(@TempDir Path folder) throws Exception {
        String classPath = System.getProperty("java.class.path");
        List<String> arguments =
                new ArrayList<>(List.of("-encoding", "UTF-8", "-cp", classPath, "-d", folder.toString()));
        arguments.add(Files.writeString(folder.resolve("Probe.java"), PROBE).toString());
        try (Stream<Path> tree = Files.walk(Path.of("src/main/java"))) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                String edited = Files.readString(file)
                        .replace("record Staff(", "record Staff(int floor, ")
                        .replace("record Goods(", "record Goods(String colour, ")
                        .replace(
                                "record StaffProfile(Staff staff, Profile profile",
                                "record StaffProfile(Staff staff, Profile profile, boolean ok")
                        .replace("new StaffProfile(staff, profile", "new StaffProfile(staff, profile, true");
                arguments.add(Files.writeString(folder.resolve(file.getFileName()), edited)
                        .toString());
            }
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();

        Process probe = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--sun-misc-unsafe-memory-access=allow",
                        "-cp",
                        folder + File.pathSeparator + classPath,
                        "Probe")
                .redirectErrorStream(true)
                .start();

        assertThat(new String(probe.getInputStream().readAllBytes(), UTF_8))
                .isEqualTo("{\"id\":\"1\",\"name\":\"A\",\"gender\":\"f\",\"job\":\"cook\",\"floor\":7,\"ok\":true}");
    }
}
