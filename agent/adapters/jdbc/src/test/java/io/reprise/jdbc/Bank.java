package io.reprise.jdbc;

import com.zaxxer.hikari.HikariDataSource;
import io.reprise.Reprise;
import io.reprise.RepriseBuilder;
import io.reprise.call.RetryEvent;
import io.reprise.decision.Reason;
import io.reprise.fixtures.postgres.Database;
import io.reprise.fixtures.postgres.Postgres;
import io.reprise.time.VirtualTime;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** Two accounts and a journal in PostgreSQL, behind a pool and an agent whose waits take no time. */
@Timeout(30)
abstract class Bank {
    static final Database DATABASE = Postgres.shared().newDatabase();

    final List<RetryEvent> events = new CopyOnWriteArrayList<>();
    final AtomicInteger runs = new AtomicInteger();
    final HikariDataSource pool = new HikariDataSource();
    Reprise reprise;
    DataSource bank;

    @BeforeEach
    void open() {
        DATABASE.execute("""
                drop table if exists accounts, journal;
                create table accounts (id int primary key, balance int);
                create table journal (entry int unique deferrable);
                insert into accounts values (1, 100), (2, 100)""");
        pool.setDataSource(DATABASE.dataSource());
        pool.setMinimumIdle(0);
        configure(agent -> agent);
    }

    void configure(UnaryOperator<RepriseBuilder> change) {
        reprise = change.apply(Reprise.builder()
                        .service("orders")
                        .time(new VirtualTime(), new SplittableRandom(1))
                        .listener(events::add))
                .build();
        bank = RepriseJdbc.wrap(reprise, "bank", pool);
    }

    @AfterEach
    void close() {
        pool.close();
    }

    static int execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
            return statement.getUpdateCount();
        }
    }

    /** As a transaction's first step: takes a snapshot, and on the first so many runs changes account 1 behind it. */
    void staleSnapshot(Connection connection, int times) throws SQLException {
        execute(connection, "set transaction isolation level repeatable read; select * from accounts");
        if (runs.incrementAndGet() <= times) {
            DATABASE.execute("update accounts set balance = balance where id = 1");
        }
    }

    static int withdraw(Connection connection) throws SQLException {
        return execute(connection, "update accounts set balance = balance - 10 where id = 1");
    }

    static long balance() {
        return DATABASE.number("select balance from accounts where id = 1");
    }

    static long entries() {
        return DATABASE.number("select count(*) from journal");
    }

    Reason lastEnding() {
        return ((RetryEvent.Failed) events.get(events.size() - 1)).reason();
    }
}
