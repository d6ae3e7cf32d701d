package io.reprise.server.storage;

import jakarta.enterprise.inject.spi.CDI;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;

/**
 * The pool's driver. Quarkus fixes a driver when the jar is built, so this one picks the real one when it runs. It also
 * keeps the password out of the pool's settings, which the pool may log.
 */
public final class StorageDriver implements Driver {
    private final Storage storage = CDI.current().select(Storage.class).get();

    @Override
    public Connection connect(String url, Properties ignored) throws SQLException {
        return storage.connect();
    }

    @Override
    public boolean acceptsURL(String url) {
        return url.equals("jdbc:reprise");
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, Properties info) {
        return new DriverPropertyInfo[0];
    }

    @Override
    public int getMajorVersion() {
        return 1;
    }

    @Override
    public int getMinorVersion() {
        return 0;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException();
    }
}
