package io.reprise.demo;

import com.sun.net.httpserver.HttpExchange;
import io.reprise.Reprise;
import io.reprise.Retrier;
import io.reprise.policy.Layer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcConnectionPool;

/** Looks products up in a database. It always has a few blips, and fails everything while the fault is on. */
final class Inventory implements Service.Endpoint {
    static final String PROBE = "/probe";
    static final int PRODUCTS = 100;

    private static final double BLIPS = 0.03;

    final AtomicBoolean fault = new AtomicBoolean();

    /** Requests that have arrived, whatever sent them. */
    final AtomicLong attempts = new AtomicLong();

    final AtomicLong probeAttempts = new AtomicLong();

    private final DataSource pool = JdbcConnectionPool.create("jdbc:h2:mem:shop;DB_CLOSE_DELAY=-1", "", "");
    private final Retrier database;

    Inventory(Reprise reprise) throws SQLException {
        database = reprise.target("inventory-db").layer(Layer.DATABASE);
        try (Connection connection = pool.getConnection();
                var setUp = connection.createStatement()) {
            setUp.execute(
                    "create table stock (product varchar primary key) as select '/products/' || x from system_range(1, "
                            + PRODUCTS + ")");
        }
    }

    @Override
    public int statusFor(HttpExchange exchange) throws SQLException {
        String path = exchange.getRequestURI().getPath();
        if (path.equals(PROBE)) {
            probeAttempts.incrementAndGet();
            return 503;
        }
        attempts.incrementAndGet();
        if (fault.get() || ThreadLocalRandom.current().nextDouble() < BLIPS) {
            return 503;
        }
        return database.call(() -> isInStock(path)) ? 200 : 404;
    }

    private boolean isInStock(String product) throws SQLException {
        try (Connection connection = pool.getConnection();
                PreparedStatement query = connection.prepareStatement("select 1 from stock where product = ?")) {
            query.setString(1, product);
            try (ResultSet found = query.executeQuery()) {
                return found.next();
            }
        }
    }
}
