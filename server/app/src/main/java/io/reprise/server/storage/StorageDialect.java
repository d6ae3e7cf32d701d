package io.reprise.server.storage;

import org.h2.engine.Constants;
import org.hibernate.boot.registry.StandardServiceRegistryBuilder;
import org.hibernate.dialect.H2Dialect;
import org.hibernate.service.spi.ServiceContributor;

/** The jar is built for PostgreSQL. This gives Hibernate H2's dialect instead, when the JVM starts, if it is to use H2. */
public final class StorageDialect implements ServiceContributor {
    @Override
    public void contribute(StandardServiceRegistryBuilder settings) {
        if (!Storage.configured().isPostgres()) {
            settings.applySetting("hibernate.dialect", H2Dialect.class.getName());
            settings.applySetting("jakarta.persistence.database-product-name", "H2");
            settings.applySetting("jakarta.persistence.database-product-version", Constants.VERSION);
        }
    }
}
