package io.reprise.idempotency;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import io.reprise.fixtures.postgres.Database;
import io.reprise.fixtures.postgres.Postgres;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A shop over PostgreSQL, with an empty table of keys for each test and a clock that moves when told. */
@Timeout(30)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ShopFixture {
    final Database database = Postgres.shared().newDatabase();
    final HikariDataSource pool = new HikariDataSource();
    Shop shop;

    private final AtomicReference<Instant> now = new AtomicReference<>(Instant.parse("2030-01-01T00:00:00Z"));

    Shop.Container container() {
        return Shop.Container.TOMCAT;
    }

    @BeforeAll
    void open(@TempDir Path directory) throws Exception {
        pool.setDataSource(database.dataSource());
        // As applications on JPA often have it.
        pool.setAutoCommit(false);
        shop = new Shop(container(), directory);
    }

    @BeforeEach
    void reset() {
        shop.use(settings().createTable());
        database.execute("delete from reprise_idempotency_keys");
        shop.runs.set(0);
        shop.handler = (request, response) -> {
            response.setStatus(201);
            String body = new String(request.getInputStream().readAllBytes(), UTF_8);
            response.getOutputStream().print("payment " + shop.runs + " of " + body);
        };
    }

    @AfterAll
    void close() throws Exception {
        shop.stop();
        pool.close();
    }

    IdempotencyFilterBuilder settings() {
        return IdempotencyFilter.builder(pool).clock(new Clock() {
            @Override
            public Instant instant() {
                return now.get();
            }

            @Override
            public ZoneId getZone() {
                return ZoneOffset.UTC;
            }

            @Override
            public Clock withZone(ZoneId zone) {
                return this;
            }
        });
    }

    void advance(Duration time) {
        now.updateAndGet(instant -> instant.plus(time));
    }

    static void until(Callable<Boolean> condition) {
        await().pollInterval(Duration.ofMillis(10)).until(condition);
    }

    /** The answer to a retry once the first request is no longer in flight. */
    HttpResponse<String> settled(String key) {
        return await().pollInterval(Duration.ofMillis(10)).until(() -> shop.pay(key), r -> r.statusCode() != 409);
    }

    static void assertRefused(HttpResponse<String> response, int status, String code) {
        assertThat(response.body()).contains("\"code\":\"" + code + "\"");
        assertThat(response.statusCode()).isEqualTo(status);
    }

    static void assertReplayOf(HttpResponse<String> first, HttpResponse<String> retry) {
        assertThat(first.headers().firstValue("Idempotent-Replayed")).isEmpty();
        assertThat(retry.headers().firstValue("Idempotent-Replayed")).hasValue("true");
        assertThat(retry.statusCode()).isEqualTo(first.statusCode());
        assertThat(retry.body()).isEqualTo(first.body());
        for (String header : new String[] {"Content-Type", "Location", "Link"}) {
            assertThat(retry.headers().allValues(header))
                    .isEqualTo(first.headers().allValues(header));
        }
    }
}
