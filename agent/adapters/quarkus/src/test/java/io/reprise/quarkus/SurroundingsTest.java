package io.reprise.quarkus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import io.reprise.method.Retry;
import io.vertx.core.Vertx;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.net.SocketTimeoutException;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** The transactions and Vert.x contexts that a call may be made in. */
@QuarkusTest
class SurroundingsTest {
    @Inject
    Books books;

    @Inject
    Vertx vertx;

    @ApplicationScoped
    static class Books {
        @Retry(target = "books")
        void post(AtomicInteger runs, Exception failure) throws Exception {
            if (runs.incrementAndGet() == 1) {
                throw failure;
            }
        }
    }

    @Test
    void aDatabaseErrorIsRetriedOnlyOutsideTheCallersTransaction() throws Exception {
        SQLException failure = new SQLException(new SocketTimeoutException());
        books.post(new AtomicInteger(), failure);
        QuarkusTransaction.begin();
        try {
            books.post(new AtomicInteger(), new SocketTimeoutException());
            assertThatThrownBy(() -> books.post(new AtomicInteger(), failure)).isSameAs(failure);
        } finally {
            QuarkusTransaction.rollback();
        }
    }

    @Test
    void aRootContextServesNoRequest() throws Exception {
        var root = vertx.getOrCreateContext();
        var current = CompletableFuture.supplyAsync(InboundRoutes::current, task -> root.runOnContext(v -> task.run()));
        assertThat(current.get(10, TimeUnit.SECONDS)).isNull();
    }
}
