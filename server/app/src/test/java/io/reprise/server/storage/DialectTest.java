package io.reprise.server.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.sql.Connection;
import javax.sql.DataSource;
import org.hibernate.SessionFactory;
import org.hibernate.dialect.H2Dialect;
import org.hibernate.dialect.PostgreSQLDialect;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.junit.jupiter.api.Test;

@QuarkusTest
class DialectTest {
    @Inject
    SessionFactory sessions;

    @Inject
    DataSource pool;

    @Test
    void eachDatabaseIsSpokenToInItsOwnDialect() throws Exception {
        boolean postgres = TestDatabase.isPostgres();

        try (Connection connection = pool.getConnection()) {
            assertThat(connection.getMetaData().getDatabaseProductName()).isEqualTo(postgres ? "PostgreSQL" : "H2");
        }
        assertThat(sessions.unwrap(SessionFactoryImplementor.class)
                        .getJdbcServices()
                        .getDialect())
                .isInstanceOf(postgres ? PostgreSQLDialect.class : H2Dialect.class);
    }
}
