package io.reprise.idempotency;

import static io.reprise.idempotency.Shop.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeysTest extends ShopFixture {
    @Test
    void ofConcurrentDuplicatesOnTwoInstancesOneRunsAndTheRestAreToldToWait(@TempDir Path directory) throws Exception {
        Shop other = new Shop(Shop.Container.JETTY, directory);
        other.use(settings());
        CountDownLatch finish = new CountDownLatch(1);
        shop.handler = (request, response) -> {
            finish.await();
            response.getWriter().print("paid");
        };
        other.handler = shop.handler;
        try {
            List<CompletableFuture<HttpResponse<String>>> all = IntStream.range(0, 40)
                    .mapToObj(i -> (i % 2 == 0 ? shop : other).payLater("k"))
                    .toList();
            until(() -> all.stream().filter(CompletableFuture::isDone).count() == 39);
            finish.countDown();

            assertThat(all.stream().map(each -> each.join().statusCode()).filter(status -> status != 409))
                    .containsExactly(200);
            assertThat(List.of(shop.pay("k").body(), other.pay("k").body())).containsOnly("paid");
            assertThat(shop.runs.get() + other.runs.get()).isEqualTo(1);
        } finally {
            finish.countDown();
            other.stop();
        }
    }

    @Test
    void anotherBodyOrQueryUnderTheSameKeyIsRefused() {
        shop.pay("k");
        assertRefused(send(shop.request("/payments", "k", "99 EUR")), 422, "key-reused");
        assertRefused(send(shop.request("/payments?fast", "k", "10 EUR")), 422, "key-reused");
        assertThat(shop.runs).hasValue(1);
    }

    @Test
    void aKeyBelongsToItsCallerMethodAndPath() {
        shop.pay("k");
        assertThat(send(shop.request("/payments", "k", "10 EUR").setHeader("User", "billing"))
                        .body())
                .startsWith("payment 2");
        assertThat(send(shop.request("/refunds", "k", "10 EUR")).body()).startsWith("payment 3");
        assertThat(send(shop.request("/payments", "k", "").method("PATCH", BodyPublishers.ofString("10 EUR")))
                        .body())
                .startsWith("payment 4");
    }

    @Test
    void callersThatCannotBeToldApartAreRefusedUntilTheApplicationNamesThem() {
        var anonymous = shop.request("/payments", "k", "10 EUR").setHeader("User", "anonymous");
        assertRefused(send(anonymous), 403, "caller-unknown");

        shop.use(settings().caller(request -> request.getHeader("Tenant")));
        assertReplayOf(send(anonymous.header("Tenant", "a")), send(anonymous));
        assertThat(send(anonymous.setHeader("Tenant", "b")).body()).startsWith("payment 2");
    }

    @Test
    void quotedAndBareKeysAreTheSameKey() {
        assertReplayOf(shop.pay("order-1"), shop.pay("\"order-1\""));
        assertReplayOf(shop.pay("a\"b\\c'; --%s"), shop.pay("\"a\\\"b\\\\c'; --%s\""));
        assertReplayOf(shop.pay("x".repeat(255)), shop.pay('"' + "x".repeat(255) + '"'));
    }

    @Test
    void malformedKeysAreRefused() {
        for (String key : List.of("", "\"\"", "\"open", "\"a\", \"b\"", "x".repeat(256), "\"" + "\\\\".repeat(3000))) {
            assertRefused(shop.pay(key), 400, "key-invalid");
        }
        assertRefused(send(shop.request("/payments", "a", "").header("Idempotency-Key", "b")), 400, "key-invalid");
        assertThat(shop.runs).hasValue(0);
    }

    @Test
    void readsAndRequestsWithoutAKeyPassThroughUnlessOneIsRequired() {
        shop.pay(null);
        shop.pay(null);
        shop.use(settings().requireKey());
        assertRefused(shop.pay(null), 400, "key-missing");
        send(shop.request("/payments", "k", "").GET());
        send(shop.request("/payments", "k", "").GET());
        assertThat(shop.runs).hasValue(4);
    }

    @Test
    void aKeyIsNewAgainOnceItExpires() {
        HttpResponse<String> first = shop.pay("k");
        advance(Duration.ofHours(24).minusMillis(1));
        assertReplayOf(first, shop.pay("k"));
        advance(Duration.ofMillis(1));
        assertThat(send(shop.request("/payments", "k", "99 EUR")).body()).isEqualTo("payment 2 of 99 EUR");
    }

    @Test
    void expiredKeysAreDeletedAndOthersKept() {
        database.execute("insert into reprise_idempotency_keys"
                + " select n, '', '', '', '', 'DONE', 0, 0, null from generate_series(1, 1200) n");
        HttpResponse<String> first = shop.pay("k");
        advance(Duration.ofMinutes(1));
        until(() -> database.number("select count(*) from reprise_idempotency_keys") == 1);
        assertReplayOf(first, shop.pay("k"));
    }

    @Test
    void aRowInTheFirstStoredFormatIsReplayed() {
        database.execute("insert into reprise_idempotency_keys values ("
                + "'cb73384416edb7d9b9c88f1d2137d022aac0b936717d4912049c73c3416f6202', 'k', 'POST /payments',"
                + " '4798d18886bdc57399c093939197b742100b848f006a53fa39d884877df13397',"
                + " 'c', 'DONE', 0, 9000000000000,"
                + " decode('01 000000c9 00000001 00000004 4c696e6b 00000001 61 00000002 6f6b', 'hex'))");
        HttpResponse<String> replay = shop.pay("k");
        assertThat(replay.statusCode()).isEqualTo(201);
        assertThat(replay.headers().allValues("Link")).containsExactly("a");
        assertThat(replay.body()).isEqualTo("ok");
    }

    @Test
    void worksOnH2() {
        JdbcDataSource h2 = new JdbcDataSource();
        h2.setUrl("jdbc:h2:mem:keys;DB_CLOSE_DELAY=-1");
        shop.use(IdempotencyFilter.builder(h2).table("public.payment_keys").createTable());
        assertReplayOf(shop.pay("k"), shop.pay("k"));
    }

    @Test
    void badSettingsAreRefusedByName() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> settings().table("keys; drop table orders"))
                .withMessageStartingWith("table");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> settings().releaseOn(200))
                .withMessageStartingWith("releaseOn");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> settings().expiry(Duration.ofSeconds(1)).build())
                .withMessageStartingWith("expiry");
    }
}
