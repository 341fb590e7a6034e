package flinkjoins.lookup;

import static flinkjoins.lookup.LookupLessonTest.ALL_FLIGHTS;
import static flinkjoins.lookup.LookupLessonTest.ALL_PLANES;
import static flinkjoins.lookup.LookupLessonTest.TWO_FLIGHTS;
import static flinkjoins.lookup.LookupLessonTest.run;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import flinkjoins.lookup.setup.LookupData;
import flinkjoins.runner.Lesson;
import flinkjoins.testkit.Repository;
import flinkjoins.testkit.Run;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The lesson against the PostgreSQL server of {@code .ci/postgres}, as a user who may only read the table. */
@Timeout(300)
class PostgresLookupIT {
    private static final String SERVER = requireNonNull(System.getenv("POSTGRES_URL"), "run this with .ci/postgres");
    private static final String URL = SERVER.replaceFirst("/postgres\\?.*", "/lookup?user=reader");
    private static final Database DATABASE = new Database(URL, "s3cret&%");
    private static final String OWN = "--jdbc-url " + URL + "&password=s3cret%26%25 ";

    private Connection owner;

    @BeforeAll
    static void createTheTableAsTheWalkthroughDoes() throws Exception {
        try (Connection server = DriverManager.getConnection(SERVER);
                Statement statement = server.createStatement()) {
            statement.execute("CREATE DATABASE lookup");
            statement.execute("CREATE USER reader PASSWORD 's3cret&%'");
        }
        psql("--file=lesson-lookup-join/data/planes.sql", "--command=GRANT SELECT ON planes TO reader");
    }

    @BeforeEach
    void connect() throws SQLException {
        owner = DriverManager.getConnection(SERVER.replace("/postgres?", "/lookup?"));
    }

    @AfterEach
    void disconnect() throws SQLException {
        owner.close();
    }

    @Test
    void theRealFlightsGetWhatTheReferenceAndPostgresOwnJoinGive() throws Exception {
        psql(
                "--command=CREATE TABLE flights (id int, carrier text, number int, tailnum text, origin text, dest text,"
                        + " scheduled timestamptz)",
                "--command=\\copy flights FROM 'common/src/main/resources/data/flights/flights.csv' CSV HEADER");
        Run run = run(ALL_FLIGHTS + OWN + "--parallelism 2");

        run.assertRows(Expected.rows(ALL_FLIGHTS + "--right " + ALL_PLANES));
        assertThat(run.column("seats").stream().sorted())
                .isEqualTo(query("SELECT seats FROM flights LEFT JOIN planes USING (tailnum)").stream()
                        .sorted()
                        .toList());
        assertThat(run.err()).doesNotContain("s3cret");
    }

    @Test
    void aWrongPasswordIsNamedAndNotPrinted() {
        assertThat(run("--jdbc-url " + URL + "&password=wr0ng").refusal())
                .contains("password authentication failed")
                .doesNotContain("wr0ng");
    }

    @Test
    void aDatabaseThatIsDownFailsTheJobAfterItsRetries() throws IOException {
        // This server accepts connections, and never says a word.
        try (ServerSocket silent = new ServerSocket(0, 100, InetAddress.getByName("127.0.0.1"))) {
            Database down = new Database("jdbc:postgresql://127.0.0.1:" + silent.getLocalPort() + "/x", "s3cret");
            Run run = Run.of(
                    args -> {
                        Lesson lesson = Lesson.start(args);
                        lesson.print(LookupLesson.addPlanes(lesson.read(LookupData.FLIGHTS), down));
                        lesson.execute();
                    },
                    TWO_FLIGHTS);

            assertThat(run.exitCode()).isEqualTo(1);
            assertThat(run.out()).isEmpty();
            assertThat(run.err()).contains("'N11547' failed 3 times").doesNotContain("s3cret");
        }
    }

    @Test
    void aLockedTableTimesOutAndIsNotTakenForEmpty() throws SQLException {
        lockTheTable();
        try (PlaneTable table = new PlaneTable(DATABASE, 1)) {
            assertThatThrownBy(() -> table.find("N11547"))
                    .hasMessageContainingAll("failed 3 times", "canceling statement");
        }
    }

    @Test
    void aLookupOutlivesItsConnection() throws Exception {
        lockTheTable();
        try (PlaneTable table = new PlaneTable(DATABASE, 1)) {
            FutureTask<Optional<Plane>> lookup = new FutureTask<>(() -> table.find("N11547"));
            new Thread(lookup).start();
            String endTheWaitingSession = "SELECT pg_terminate_backend(pid) FROM pg_locks"
                    + " WHERE relation = 'planes'::regclass AND NOT granted";
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> !query(endTheWaitingSession).isEmpty());
            owner.rollback();

            assertThat(lookup.get()).contains(new Plane("N11547", "EMB-145LR", 55, null));
        }
    }

    private void lockTheTable() throws SQLException {
        owner.setAutoCommit(false);
        try (Statement statement = owner.createStatement()) {
            statement.execute("LOCK TABLE planes");
        }
    }

    private List<String> query(String sql) throws SQLException {
        try (Statement statement = owner.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(String.valueOf(rows.getString(1)));
            }
            return values;
        }
    }

    private static void psql(String first, String second) throws Exception {
        Process psql = new ProcessBuilder("psql", "--dbname=lookup", "--set=ON_ERROR_STOP=1", first, second)
                .directory(Repository.ROOT.toFile())
                .redirectErrorStream(true)
                .start();
        List<String> output = psql.inputReader().lines().toList();
        assertThat(psql.waitFor()).as("psql said %s", output).isZero();
    }
}
