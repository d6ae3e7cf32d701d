package io.reprise.jdbc;

import io.reprise.engine.Lane;
import io.reprise.engine.Target;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.logging.Logger;
import javax.sql.DataSource;

/** Hands out a pool's connections, watched. Closing it closes the pool, so it can stand in for one as a bean. */
final class CountingDataSource implements DataSource, AutoCloseable {
    final DataSource pool;
    final Lane statements;
    final Lane transactions;

    CountingDataSource(Target database, DataSource pool) {
        this.pool = pool;
        statements = database.lane();
        transactions = database.transactions();
    }

    WatchedConnection connect() throws SQLException {
        return new WatchedConnection(this, pool.getConnection());
    }

    @Override
    public Connection getConnection() throws SQLException {
        return connect().proxy;
    }

    @Override
    public Connection getConnection(String user, String password) throws SQLException {
        return new WatchedConnection(this, pool.getConnection(user, password)).proxy;
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        if (type.isInstance(this)) {
            return type.cast(this);
        }
        return type.isInstance(pool) ? type.cast(pool) : pool.unwrap(type);
    }

    @Override
    public boolean isWrapperFor(Class<?> type) throws SQLException {
        return type.isInstance(this) || type.isInstance(pool) || pool.isWrapperFor(type);
    }

    @Override
    public PrintWriter getLogWriter() throws SQLException {
        return pool.getLogWriter();
    }

    @Override
    public void setLogWriter(PrintWriter out) throws SQLException {
        pool.setLogWriter(out);
    }

    @Override
    public int getLoginTimeout() throws SQLException {
        return pool.getLoginTimeout();
    }

    @Override
    public void setLoginTimeout(int seconds) throws SQLException {
        pool.setLoginTimeout(seconds);
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        return pool.getParentLogger();
    }

    @Override
    public void close() throws SQLException {
        try {
            if (pool instanceof AutoCloseable closeable) {
                closeable.close();
            }
        } catch (Exception e) {
            throw new SQLException("Closing the pool failed", e);
        }
    }
}
