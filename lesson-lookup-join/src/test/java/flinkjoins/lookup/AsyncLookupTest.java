package flinkjoins.lookup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.apache.flink.api.common.functions.DefaultOpenContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The lookup's own cache, while the table changes under it. */
class AsyncLookupTest {
    private final Database database = new Database("jdbc:h2:mem:" + UUID.randomUUID(), null);
    private Connection owner;
    private AsyncLookup lookup;

    @BeforeEach
    void createTheTable() throws SQLException {
        owner = DriverManager.getConnection(database.url());
        execute("CREATE TABLE planes (tailnum VARCHAR, model VARCHAR, seats INTEGER, updated TIMESTAMP)");
        execute("INSERT INTO planes (tailnum, seats) VALUES ('N1', 179)");
    }

    @AfterEach
    void close() throws SQLException {
        lookup.close();
        owner.close();
    }

    @Test
    void aRowAndItsAbsenceAreBothStaleWithinTheTimeToLive() throws SQLException {
        open(Duration.ofHours(8));
        assertThat(seats("N1")).contains(179);
        assertThat(seats("N2")).isEmpty();
        execute("UPDATE planes SET tailnum = 'N2'");

        assertThat(seats("N1")).contains(179);
        assertThat(seats("N2")).isEmpty();
    }

    @Test
    void aChangeShowsOnceTheTimeToLiveHasPassed() throws SQLException {
        open(Duration.ofMillis(1));
        assertThat(seats("N1")).contains(179);
        execute("UPDATE planes SET seats = 124");

        await().untilAsserted(() -> assertThat(seats("N1")).contains(124));
    }

    @Test
    void twoRowsForOneTailNumberAreAFailureWhichIsNotRemembered() throws SQLException {
        open(Duration.ofHours(8));
        execute("INSERT INTO planes (tailnum, seats) VALUES ('N1', 124)");
        assertThatThrownBy(() -> seats("N1")).hasMessageContaining("several rows have this tail number");
        execute("DELETE FROM planes WHERE seats = 179");

        await().ignoreExceptions().untilAsserted(() -> assertThat(seats("N1")).contains(124));
    }

    private void open(Duration timeToLive) {
        lookup = new AsyncLookup(database, timeToLive);
        lookup.open(DefaultOpenContext.INSTANCE);
    }

    private Optional<Integer> seats(String tailnum) {
        return lookup.cache.get(tailnum).join().map(Plane::seats);
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = owner.createStatement()) {
            statement.execute(sql);
        }
    }
}
