package flinkjoins.cdc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import flinkjoins.testkit.Repository;
import flinkjoins.testkit.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The lesson with {@code --postgres}, against a real server. */
class PostgresJobIT {
    private static final String PASSWORD = System.getenv("PGPASSWORD");
    private static final String AWKWARD_NAME = "\"Order's details; --\"";

    private final Random random = new Random(13);
    private final List<Process> jobs = new ArrayList<>();

    @TempDir
    private Path folder;

    @AfterEach
    void stopJobs() throws InterruptedException {
        for (Process job : jobs) {
            job.destroyForcibly().waitFor();
        }
    }

    @Test
    void theResultTableEqualsPostgresOwnJoinAfterRandomChangesAKillAndAStop() throws Exception {
        try (TestDatabase shop = TestDatabase.create("live")) {
            shop.run("CREATE TABLE " + AWKWARD_NAME + " (LIKE order_details INCLUDING ALL)");
            change(shop, 300);
            Process first = start(shop);
            changeUntil(shop, first, "the job follows both logs", () -> following(shop));
            int checkpoints = completedCheckpoints();
            changeUntil(shop, first, "it has a checkpoint", () -> completedCheckpoints() > checkpoints + 1);
            awaitTheJoin(shop, first);
            assertThat(refusal(shop.url(), AWKWARD_NAME)).contains("another job is writing");

            // Killed between checkpoints, with some results written and others not.
            List<String> written = results(shop);
            changeUntil(shop, first, "it writes again", () -> !results(shop).equals(written));
            first.destroyForcibly().waitFor();
            change(shop, 300);
            Process second = start(shop);
            changeUntil(shop, second, "the job follows both logs", () -> following(shop));
            awaitTheJoin(shop, second);

            second.destroy();
            second.waitFor();
            change(shop, 300);
            awaitTheJoin(shop, start(shop));

            assertThat(log(1)).contains("reading the whole tables", "pg_drop_replication_slot");
            assertThat(log(0) + log(1) + log(2)).doesNotContain(PASSWORD);
            assertThat(shop.run("SELECT 1 FROM order_details")).isEmpty();
            assertThat(shop.run("SELECT pubname FROM pg_publication")).containsExactly("flink_joins");
            assertThat(shop.run("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"))
                    .hasSize(4);
        }
    }

    @Test
    void aSetUpThatWouldGiveAWrongTableIsRefusedBeforeAnythingIsWritten() throws Exception {
        try (TestDatabase shop = TestDatabase.create("refusals")) {
            String url = shop.url();
            shop.run("INSERT INTO order_details VALUES (1)");
            shop.run("CREATE TABLE by_customer (LIKE order_details, PRIMARY KEY (customer_id))");

            assertThat(refusal(url + "x", "order_details")).contains("password authentication failed");
            assertThat(refusal(url, "order_details")).contains("has rows, but");
            assertThat(refusal(url, "missing")).contains("is not a table");
            assertThat(refusal(url, "orders")).contains("needs the columns");
            assertThat(refusal(url, "by_customer")).contains("the primary key order_id");
            assertThat(refusal(url, "order_details; DROP TABLE orders")).containsAnyOf("invalid name", "not a table");
            shop.run("ALTER PUBLICATION flink_joins DROP TABLE orders");
            assertThat(refusal(url, "order_details")).contains("are not published");
            shop.run("ALTER TABLE orders REPLICA IDENTITY DEFAULT");
            assertThat(refusal(url, "order_details")).contains("ALTER TABLE orders REPLICA IDENTITY FULL");

            assertThat(shop.run("SELECT order_id FROM order_details")).containsExactly("1");
            assertThat(shop.run("SELECT 1 FROM pg_replication_slots WHERE database = 'refusals'"))
                    .isEmpty();
        }
    }

    private String refusal(String url, String table) {
        String message = Run.of(
                        ignored -> CdcJoinLesson.main(arguments(url, table).toArray(String[]::new)), "")
                .refusal();
        assertThat(message).doesNotContain(PASSWORD);
        return message;
    }

    private List<String> arguments(String url, String table) {
        return List.of("--postgres", url, "--into", table);
    }

    /** In a JVM of its own, so that it can be killed. Flink's whole log is searched for the password. */
    private Process start(TestDatabase shop) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                CdcJoinLesson.class.getName(),
                "--parallelism=2",
                "--log=debug"));
        command.addAll(arguments(shop.url(), AWKWARD_NAME));
        Process job = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(jobs.size() + ".log").toFile())
                .start();
        jobs.add(job);
        return job;
    }

    private String log(int job) {
        return Repository.read(folder.resolve(job + ".log"));
    }

    private int completedCheckpoints() {
        return log(0).split("Completed checkpoint", -1).length - 1;
    }

    private static boolean following(TestDatabase shop) {
        String slots = "SELECT 1 FROM pg_replication_slots WHERE database = 'live' AND active AND slot_name ~ 's$'";
        return shop.run(slots).size() == 2;
    }

    private void changeUntil(TestDatabase shop, Process job, String what, BooleanSupplier condition) {
        waitFor(job, what).until(() -> {
            change(shop, 5);
            return condition.getAsBoolean();
        });
    }

    private void awaitTheJoin(TestDatabase shop, Process job) {
        List<String> join = shop.run("""
                SELECT (o.id, o.customer_id, o.item, c.name, c.city)
                FROM orders o LEFT JOIN customers c ON o.customer_id = c.id ORDER BY o.id""");
        assertThat(join).hasSizeGreaterThan(20);
        waitFor(job, "the result is the join")
                .untilAsserted(() -> assertThat(results(shop)).isEqualTo(join));
    }

    private static List<String> results(TestDatabase shop) {
        return shop.run("SELECT r FROM " + AWKWARD_NAME + " r ORDER BY order_id");
    }

    private ConditionFactory waitFor(Process job, String what) {
        return await(what).atMost(Duration.ofMinutes(3)).failFast(() -> {
            if (!job.isAlive()) {
                String log = log(jobs.indexOf(job));
                throw new AssertionError("The job has ended:\n" + log.substring(Math.max(0, log.length() - 8_000)));
            }
        });
    }

    /** Among the changes are an order's move to another customer or to none, and a new primary key. */
    private void change(TestDatabase shop, int times) {
        for (int i = 0; i < times; i++) {
            List<String> statements = List.of(
                    "INSERT INTO customers VALUES (%2$d, 'name %3$d', 'city %3$d') ON CONFLICT DO NOTHING",
                    "UPDATE customers SET city = 'Zürich %3$d' WHERE id = %2$d",
                    "UPDATE customers SET name = 'O''Neil %3$d' WHERE id = %2$d",
                    "DELETE FROM customers WHERE id = %2$d",
                    "INSERT INTO orders VALUES (%1$d, %2$d, 'item %3$d') ON CONFLICT DO NOTHING",
                    "INSERT INTO orders VALUES (%1$d, NULLIF(%2$d, 0), NULL) ON CONFLICT DO NOTHING",
                    "UPDATE orders SET item = 'item %3$d' WHERE id = %1$d",
                    "UPDATE orders SET customer_id = NULLIF(%2$d, 0) WHERE id = %1$d",
                    "UPDATE orders SET id = %3$d WHERE id = %1$d AND %3$d NOT IN (SELECT id FROM orders)",
                    "DELETE FROM orders WHERE id = %1$d");
            shop.run(statements
                    .get(random.nextInt(statements.size()))
                    .formatted(random.nextInt(200), random.nextInt(20), random.nextInt(100_000)));
        }
    }
}
