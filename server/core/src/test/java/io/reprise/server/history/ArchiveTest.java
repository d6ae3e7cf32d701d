package io.reprise.server.history;

import static io.reprise.server.history.Resolution.HOUR;
import static io.reprise.server.history.Resolution.MINUTE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reprise.decision.Reason;
import io.reprise.server.traffic.Report;
import io.reprise.server.traffic.RouteId;
import io.reprise.server.traffic.Traffic;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ArchiveTest {
    private static final Instant START = Instant.parse("2030-01-01T22:10:03Z");
    private static final RouteId ROUTE = new RouteId("orders", "stock");

    private final JdbcDataSource database = new JdbcDataSource();
    private final MemoryHistory truth = new MemoryHistory();
    private final List<Report> unconfirmed = new ArrayList<>();
    private final Random random = new Random(1);
    private Connection keptOpen;
    private Instant now = START;
    private Traffic traffic;
    private Archive archive;
    private long sequence;

    @BeforeEach
    void migrate() throws Exception {
        database.setURL("jdbc:h2:mem:" + UUID.randomUUID());
        keptOpen = database.getConnection();
        try (InputStream script = Archive.class.getResourceAsStream("/db/migration/V7__traffic.sql")) {
            sql(new String(script.readAllBytes(), UTF_8));
        }
        restart();
    }

    @AfterEach
    void close() throws SQLException {
        keptOpen.close();
    }

    @Test
    void crashesLateReportsAndResendsNeitherLoseNorRepeatACount() {
        while (now.isBefore(START.plus(Duration.ofDays(5)))) {
            now = now.plusSeconds(1 + random.nextInt(400));
            report(now.minusSeconds(random.nextInt(400)));
            if (random.nextInt(10) == 0) {
                restart();
            }
            if (random.nextInt(40) == 0) {
                assertCounts(MINUTE, now.minus(Duration.ofHours(3)));
                assertCounts(HOUR, START);
            }
            save();
        }

        assertCounts(MINUTE, now.minus(MINUTE.kept()));
        assertCounts(HOUR, START);
        Instant end = now.plusSeconds(1);
        Instant recently =
                Instant.ofEpochSecond(HOUR.floor(now.getEpochSecond())).minus(Duration.ofHours(23));
        for (Instant from : List.of(START.minusSeconds(600), recently)) {
            assertThat(archive.history().totals(null, from, end).byOperation())
                    .hasSize(4)
                    .isEqualTo(truth.totals(null, from, end).byOperation());
        }
        assertThat(archive.history().totals("nobody", START, end).byRoute()).isEmpty();
    }

    @Test
    void minutesLastTwoDaysAndHoursThirtyEvenIfTheServerWasDownMeanwhile() {
        report(now);
        save();
        now = now.plus(Duration.ofDays(29));
        restart();
        save();

        assertThat(steps(MINUTE, START, START.plusSeconds(1))).noneMatch(Step::hasData);
        assertCounts(HOUR, START);

        now = now.plus(Duration.ofDays(2));
        save();
        assertThat(steps(HOUR, START, now)).noneMatch(Step::hasData);
        assertThat(Shelf.values())
                .filteredOn(shelf -> !new Shelves(database).starts(shelf).isEmpty())
                .containsExactly(Shelf.BOOKMARKS);
    }

    @Test
    void aMinuteKnowsForHowLongAnAgentWasInTouch() {
        traffic.heard("orders", now, now.plusSeconds(19));
        traffic.heard("orders", now.plusSeconds(10), now.plusSeconds(29));
        now = now.plus(Duration.ofHours(3));
        save();
        restart();

        assertThat(steps(MINUTE, START, START.plusSeconds(60)))
                .map(Step::secondsHeard)
                .containsExactly(30, 0);
    }

    @Test
    void aFailedSaveConfirmsNothingAndTheNextMakesItGood() throws SQLException {
        report(now);
        save();
        report(now);
        sql("alter table traffic_journal rename to away");
        assertThatIllegalStateException().isThrownBy(archive::save);
        assertThat(archive.savedSequence("orders", "a")).isEqualTo(1);
        assertCounts(MINUTE, START);

        sql("alter table away rename to traffic_journal");
        save();
        assertThat(unconfirmed).isEmpty();
        restart();
        assertCounts(MINUTE, START);
    }

    @Test
    void puttingTheClockBackAddsToAnHourThatWasClosed() {
        report(now);
        now = now.plus(Duration.ofHours(5));
        save();
        now = START;
        report(now);
        save();
        assertCounts(HOUR, START);

        now = now.plus(Duration.ofHours(5));
        save();
        restart();
        assertCounts(MINUTE, START);
        assertCounts(HOUR, START);
    }

    @Test
    void whatIsKnownOfInboundRequestsSurvivesARestart() {
        Counts counts = new Counts().add(Counter.CALLS, 9).add(Counter.RETRIES, 2);
        traffic.record(
                new Report("stock", "a", 1, now, Duration.ZERO, List.of(new Sample(Sample.INBOUND, "", counts))));
        save();
        restart();

        Totals totals = archive.history().totals("stock", START, now.plusSeconds(1));
        assertThat(List.of(totals.requests("stock"), totals.proxyRetries("stock")))
                .containsExactly(9L, 2L);
        assertThat(totals.byRoute()).isEmpty();
        assertThat(traffic.honoursMarks("stock")).isTrue();
    }

    @Test
    void aServerThatFollowsShowsTheSameAndTakesOverWithoutLossOrRepeat() {
        Traffic standby = new Traffic(() -> now);
        Archive follower = new Archive(standby, database, () -> now);
        while (now.isBefore(START.plus(Duration.ofDays(2)))) {
            now = now.plusSeconds(1 + random.nextInt(400));
            report(now.minusSeconds(random.nextInt(400)));
            standby.record(unconfirmed.get(unconfirmed.size() - 1));
            (random.nextBoolean() ? (Runnable) follower::follow : (Runnable) archive::save).run();
            if (random.nextInt(15) == 0) {
                Traffic leading = traffic;
                Archive leader = archive;
                traffic = standby;
                archive = follower;
                standby = leading;
                follower = leader;
                assertCounts(MINUTE, now.minus(Duration.ofHours(3)));
                archive.follow();
                archive.save();
            }
        }
        archive.save();
        restart();

        assertCounts(HOUR, START);
    }

    @Test
    void aSaveThatItsFenceRefusesOrThatWasGatheredBeforeALoadWritesNothing() {
        report(now);
        Runnable refused = archive.gather((connection, statements) -> {
            statements.run(connection);
            throw new IllegalStateException("no longer the leader");
        });
        assertThatThrownBy(refused::run).hasMessage("no longer the leader");
        Runnable outdated = archive.gather(Fence.NONE);
        archive.load(now);
        outdated.run();
        restart();

        assertThat(archive.savedSequence("orders", "a")).isZero();
    }

    /** Stored history goes by position, so these may only be added to. */
    @Test
    void theStoredOrderOfCountersAndReasonsIsFixed() {
        assertThat(List.of(Counter.values()).toString())
                .startsWith("[CALLS, ATTEMPTS, RETRIES, RESCUED, FALLBACKS, FAULTS, RETRY_FAULTS, TIMEOUTS, UNREACHED, "
                        + "EXCUSED, TIMED, TIMED_MICROS, DEAD_LETTERS, RETRIED_MILLIS");
        assertThat(List.of(Reason.values()).toString())
                .startsWith(
                        "[NOT_RETRYABLE, UNSAFE_TO_REPEAT, OUTCOME_UNKNOWN, RETRIES_USED_UP, OUT_OF_TIME, SPENT_BELOW, "
                                + "RETRY_ABOVE, BUDGET, BRAKE, BREAKER, PAUSED, NO_POLICY_YET, CANCELLED, OBSERVED");
    }

    private void report(Instant at) {
        Counts counts = new Counts()
                .add(Counter.CALLS, 1 + random.nextInt(5_000))
                .add(Reason.BUDGET, random.nextInt(3))
                .addCause("50" + random.nextInt(5), 1 + random.nextInt(9))
                .addRetried(1 + random.nextInt(3), random.nextBoolean(), random.nextLong(9_000_000_000L));
        Sample sample = new Sample(sequence % 3 == 2 ? "mail" : "stock", random.nextBoolean() ? "" : "list", counts);
        Report report = new Report("orders", "a", ++sequence, at, Duration.ZERO, List.of(sample));
        truth.add(new RouteId("orders", sample.target()), sample.operation(), at, counts);
        unconfirmed.add(report);
        traffic.record(report);
    }

    /** The agent hears of a save only sometimes, so it often resends what was saved. */
    private void save() {
        archive.save();
        if (sequence < 3 || random.nextBoolean()) {
            unconfirmed.removeIf(report -> report.sequence() <= archive.savedSequence("orders", "a"));
        }
    }

    /** As after a kill: nothing is saved first. */
    private void restart() {
        traffic = new Traffic(() -> now);
        archive = new Archive(traffic, database, () -> now);
        unconfirmed.forEach(traffic::record);
    }

    private void assertCounts(Resolution resolution, Instant from) {
        Instant to = now.plusSeconds(1);
        for (String operation : new String[] {null, "list"}) {
            assertThat(archive.history().steps(ROUTE, operation, resolution, from, to))
                    .map(step -> List.of(step.at(), step.hasData(), step.counts()))
                    .isEqualTo(truth.steps(ROUTE, operation, resolution, from, to).stream()
                            .map(step -> List.of(step.at(), step.hasData(), step.counts()))
                            .toList());
        }
    }

    private List<Step> steps(Resolution resolution, Instant from, Instant to) {
        return archive.history().steps(ROUTE, null, resolution, from, to);
    }

    private void sql(String script) throws SQLException {
        try (Statement statement = keptOpen.createStatement()) {
            statement.execute(script);
        }
    }
}
