package io.reprise.bench.adapters;

import io.reprise.Reprise;
import io.reprise.jdbc.RepriseJdbc;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.Callable;
import javax.sql.DataSource;

/** One prepared update on a borrowed connection, over a driver that does nothing. */
final class JdbcCase implements Case {
    private static final DataSource POOL = stub(
            DataSource.class,
            Map.of(
                    "getConnection",
                    stub(
                            Connection.class,
                            Map.of(
                                    "getAutoCommit",
                                    false,
                                    "prepareStatement",
                                    stub(PreparedStatement.class, Map.of("executeUpdate", 1))))));

    @Override
    public Callable<?> bare() {
        return updateOn(POOL);
    }

    @Override
    public Callable<?> reprise(Reprise reprise) {
        return updateOn(wrap(reprise));
    }

    private static DataSource wrap(Reprise reprise) {
        return RepriseJdbc.wrap(reprise, "inventory-db", POOL);
    }

    private static Callable<?> updateOn(DataSource source) {
        return () -> {
            try (Connection connection = source.getConnection()) {
                return update(connection);
            }
        };
    }

    private static int update(Connection connection) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement("update stock set units = 0 where sku = ?")) {
            statement.setString(1, "sku");
            return statement.executeUpdate();
        }
    }

    private static <T> T stub(Class<T> type, Map<String, Object> answers) {
        return type.cast(Proxy.newProxyInstance(
                JdbcCase.class.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) -> answers.get(method.getName())));
    }

    /** The same update as a whole transaction. */
    static final class Transaction implements Case {
        @Override
        public Callable<?> bare() {
            return () -> {
                try (Connection connection = POOL.getConnection()) {
                    connection.setAutoCommit(false);
                    int changed = update(connection);
                    connection.commit();
                    return changed;
                }
            };
        }

        @Override
        public Callable<?> reprise(Reprise reprise) {
            DataSource source = wrap(reprise);
            return () -> RepriseJdbc.transaction(source, JdbcCase::update);
        }
    }
}
