package io.reprise.idempotency;

import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.fixtures.postgres.Postgres;
import jakarta.servlet.http.HttpServletRequest;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** To everyone else, a handler that is held on a latch looks just like a process that has died. */
class FailuresTest extends ShopFixture {
    @BeforeEach
    void noCharges() {
        database.execute("drop table if exists charges; create table charges (amount int)");
    }

    @Test
    void aRetryableStatusIsReplayedWithTheMarkThatStopsRetries() {
        shop.handler = (request, response) -> response.setStatus(503);
        HttpResponse<String> first = shop.pay("k");
        HttpResponse<String> retry = shop.pay("k");
        assertReplayOf(first, retry);
        assertThat(retry.headers().firstValue("Reprise-Spent")).hasValue("1");
    }

    @Test
    void aFailureRunsAgainWhereTheApplicationSaysThatNothingChanged() {
        shop.use(settings().releaseOn(429));
        shop.handler = (request, response) -> {
            if (shop.runs.get() == 2) {
                Claim.of(request).orElseThrow().release();
                throw new IllegalStateException("The bank is away");
            }
            response.setStatus(shop.runs.get() == 1 ? 429 : 201);
        };
        assertThat(shop.pay("k").statusCode()).isEqualTo(429);
        assertThat(shop.pay("k").statusCode()).isEqualTo(500);
        assertReplayOf(shop.pay("k"), shop.pay("k"));
        assertThat(shop.runs).hasValue(3);
    }

    @Test
    void aHandlerThatThrewRunsAgainOnlyOnceItsRowIsDeleted() {
        Shop.Handler healthy = shop.handler;
        shop.handler = (request, response) -> {
            response.getWriter().print("half an answer");
            throw new IllegalStateException("After the charge");
        };
        assertThat(shop.pay("k").statusCode()).isEqualTo(500);
        shop.handler = healthy;
        HttpResponse<String> retry = shop.pay("k");
        assertRefused(retry, 500, "outcome-unknown");
        assertThat(retry.headers().firstValue("Reprise-Spent")).hasValue("1");

        String id = retry.body().replaceAll(".*id is (\\w+).*", "$1");
        database.execute("delete from reprise_idempotency_keys where id = '" + id + "'");
        assertThat(shop.pay("k").statusCode()).isEqualTo(201);
    }

    @Test
    void anOverdueRequestIsReportedAsUnknownAndItsLateResultStillCounts() {
        CountDownLatch wake = new CountDownLatch(1);
        shop.handler = (request, response) -> wake.await();
        var first = shop.payLater("k");
        until(() -> shop.runs.get() == 1);
        assertRefused(shop.pay("k"), 409, "key-in-flight");
        advance(Duration.ofMinutes(1));
        assertRefused(shop.pay("k"), 500, "outcome-unknown");

        wake.countDown();
        assertReplayOf(first.join(), shop.pay("k"));
        assertThat(shop.runs).hasValue(1);
    }

    @Test
    void aSlowRequestIsInFlightForAsLongAsTheLimitSays() {
        Duration limit = Duration.ofMinutes(10);
        shop.use(settings().inFlightLimit(limit));
        CountDownLatch wake = new CountDownLatch(1);
        shop.handler = (request, response) -> wake.await();
        var first = shop.payLater("k");
        until(() -> shop.runs.get() == 1);

        advance(limit.minusMillis(1));
        assertRefused(shop.pay("k"), 409, "key-in-flight");
        advance(Duration.ofMillis(1));
        assertRefused(shop.pay("k"), 500, "outcome-unknown");
        wake.countDown();
        first.join();
    }

    @Test
    void aTransactionalHandlerRunsAgainUntilItCommitsAndNeverAfter() {
        shop.use(settings().transactional());
        shop.handler = (request, response) -> {
            charge(request, shop.runs.get() == 3);
            if (shop.runs.get() == 1) {
                throw new IllegalStateException("Rolled back");
            }
            response.setStatus(503);
        };
        assertThat(shop.pay("k").statusCode()).isEqualTo(500);
        assertThat(shop.pay("k").statusCode()).isEqualTo(503);
        assertReplayOf(shop.pay("k"), shop.pay("k"));
        assertThat(charges()).isEqualTo(1);
    }

    @Test
    void aRetryTakesOverFromAnOverdueTransactionalHandlerWhichThenCannotCommit() {
        shop.use(settings().transactional());
        CountDownLatch wake = new CountDownLatch(1);
        shop.handler = (request, response) -> {
            if (shop.runs.get() == 1) {
                wake.await();
            }
            charge(request, true);
        };
        var first = shop.payLater("k");
        until(() -> shop.runs.get() == 1);
        advance(Duration.ofMinutes(1));
        HttpResponse<String> second = shop.pay("k");
        wake.countDown();

        assertThat(second.statusCode()).isEqualTo(200);
        assertThat(first.join().statusCode()).isEqualTo(500);
        assertReplayOf(second, shop.pay("k"));
        assertThat(charges()).isEqualTo(1);
    }

    @Test
    void aTransactionalHandlerThatDiesAfterItsCommitIsNotRunAgain() {
        shop.use(settings().transactional());
        CountDownLatch wake = new CountDownLatch(1);
        shop.handler = (request, response) -> {
            charge(request, true);
            wake.await();
        };
        var first = shop.payLater("k");
        until(() -> charges() == 1);
        advance(Duration.ofMinutes(1));
        assertRefused(shop.pay("k"), 500, "outcome-unknown");
        wake.countDown();
        first.join();
        assertThat(charges()).isEqualTo(1);
    }

    @Test
    void inAnOutageNothingNewRunsAndAResultIsStoredAfterwards() throws Exception {
        try (Postgres own = Postgres.start()) {
            shop.use(IdempotencyFilter.builder(own.newDatabase().dataSource()).createTable());
            shop.handler = (request, response) -> {
                own.crash();
                response.getWriter().print("paid");
            };
            HttpResponse<String> first = shop.pay("k");
            assertThat(first.body()).isEqualTo("paid");
            assertRefused(shop.pay("other"), 503, "keys-unavailable");

            own.resume();
            assertReplayOf(first, settled("k"));
            assertThat(shop.runs).hasValue(1);
            shop.use(settings());
        }
    }

    private void charge(HttpServletRequest request, boolean commit) throws SQLException {
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("insert into charges values (10)");
            Claim.of(request).orElseThrow().commitWith(connection);
            if (commit) {
                connection.commit();
            }
        }
    }

    private long charges() {
        return database.number("select count(*) from charges");
    }
}
