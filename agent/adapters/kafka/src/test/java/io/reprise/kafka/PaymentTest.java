package io.reprise.kafka;

import static io.reprise.fixtures.consumers.Scene.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.reprise.Reprise;
import io.reprise.fixtures.consumers.ChildJvm;
import io.reprise.fixtures.consumers.Scene;
import io.reprise.fixtures.postgres.Database;
import io.reprise.fixtures.postgres.Postgres;
import io.reprise.idempotency.IdempotencyFilter;
import io.reprise.policy.Backoff;
import io.reprise.policy.Idempotency;
import io.reprise.policy.OnExhausted;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.server.Server;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Orders go from Kafka through the HTTP client to a payment service that has the idempotency filter and PostgreSQL. */
class PaymentTest {
    private static final String TOPIC = "placed-orders";
    private static final String GROUP = "checkout";
    private static final int ORDERS = 1000;
    private static final int SENT_TWICE = 100;
    private static final int CRASH_AFTER = 50;
    private static final int CRASHED = 77;
    private static final Duration ATTEMPT_TIMEOUT = Duration.ofMillis(200);

    private final Broker broker = Broker.shared();
    private final Scene scene = new Scene();
    private final Map<String, Integer> requests = new ConcurrentHashMap<>();

    @AfterEach
    void stop() throws Exception {
        scene.close();
    }

    @Test
    @Timeout(240)
    void eachOrderIsChargedOnceThroughLostResponsesUpstreamRetriesAndACrash() throws Exception {
        Database database = Postgres.shared().newDatabase();
        database.execute("create table charges (order_id int not null)");
        String payments = startPayments(database);
        broker.createTopic(TOPIC, 2, Map.of());
        // The service upstream lost its own answer for some orders, and placed them again.
        broker.send(
                TOPIC, 0, IntStream.range(0, ORDERS).mapToObj(Integer::toString).toList());
        broker.send(
                TOPIC,
                1,
                IntStream.range(0, SENT_TWICE).mapToObj(i -> "" + i * 10).toList());

        Process crashing = ChildJvm.start(Crashing.class, broker.address, payments);
        scene.closeLater(crashing::destroyForcibly);
        assertThat(crashing.waitFor(90, TimeUnit.SECONDS)).isTrue();
        assertThat(crashing.exitValue()).isEqualTo(CRASHED);
        assertThat(broker.committed(GROUP, TOPIC, 0).offset()).isLessThanOrEqualTo(CRASH_AFTER);
        assertThat(database.number("select count(*) from charges where order_id = " + CRASH_AFTER))
                .isEqualTo(1);

        RetryingConsumer<String, String> checkout = scene.closeLater(checkout(broker.address, payments, order -> {}));
        new Thread(() -> checkout.run(TOPIC)).start();
        await().atMost(Duration.ofSeconds(140))
                .pollInterval(Duration.ofMillis(200))
                .until(() -> broker.committed(GROUP, TOPIC, 0).offset() == ORDERS
                        && broker.committed(GROUP, TOPIC, 1).offset() == SENT_TWICE);

        assertThat(database.number("select count(*) from charges")).isEqualTo(ORDERS);
        assertThat(database.number("select count(distinct order_id) from charges"))
                .isEqualTo(ORDERS);
        assertThat(requests.values()).hasSize(ORDERS).allMatch(count -> count >= 2);
    }

    private String startPayments(Database database) throws Exception {
        HikariDataSource pool = scene.closeLater(new HikariDataSource());
        pool.setDataSource(database.dataSource());
        Filter counting = (request, response, chain) -> {
            requests.merge(((HttpServletRequest) request).getHeader("Idempotency-Key"), 1, Integer::sum);
            chain.doFilter(request, response);
        };
        Filter keys = IdempotencyFilter.builder(pool)
                .caller(request -> GROUP)
                .createTable()
                .build();
        ServletContextHandler context = new ServletContextHandler();
        context.addFilter(counting, "/*", EnumSet.of(DispatcherType.REQUEST));
        context.addFilter(keys, "/*", EnumSet.of(DispatcherType.REQUEST));
        context.addServlet(new Charges(pool), "/charges");
        Server jetty = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        jetty.setHandler(context);
        jetty.start();
        scene.closeLater(jetty::stop);
        return jetty.getURI().resolve("/charges").toString();
    }

    private static RetryingConsumer<String, String> checkout(String kafka, String payments, Consumer<String> charged) {
        Backoff brief = Backoff.fixed(Duration.ofMillis(5));
        Reprise reprise = Reprise.builder()
                .service(GROUP)
                .policy(TOPIC, policy -> policy.backoff(brief).retries(5).onExhausted(OnExhausted.HOLD))
                .policy(
                        "payments",
                        policy -> policy.backoff(brief)
                                .idempotency(Idempotency.KEYED)
                                .attemptTimeout(ATTEMPT_TIMEOUT))
                .build();
        HttpClient http = reprise.target("payments")
                .wrap(HttpClient.newBuilder()
                        .version(HttpClient.Version.HTTP_1_1)
                        .build());
        Map<String, Object> config = Broker.consumerConfig(kafka);
        config.put("group.instance.id", "only");
        config.put("fetch.max.wait.ms", 5);
        return KafkaRetries.builder(reprise, config)
                .build()
                .consumer(GROUP, new StringDeserializer(), new StringDeserializer(), (record, attempt) -> {
                    HttpRequest charge = HttpRequest.newBuilder(URI.create(payments))
                            .header("Idempotency-Key", "order-" + record.value())
                            .POST(HttpRequest.BodyPublishers.ofString(record.value()))
                            .build();
                    int status = http.send(charge, HttpResponse.BodyHandlers.discarding())
                            .statusCode();
                    if (status != HttpServletResponse.SC_CREATED) {
                        throw new IOException("The payment service answered " + status);
                    }
                    charged.accept(record.partition() + "/" + record.value());
                });
    }

    /** Dies after a charge, before its offset can be committed. */
    static final class Crashing {
        private Crashing() {}

        public static void main(String[] arguments) {
            checkout(arguments[0], arguments[1], order -> {
                        if (order.equals("0/" + CRASH_AFTER)) {
                            Runtime.getRuntime().halt(CRASHED);
                        }
                    })
                    .run(TOPIC);
        }
    }

    /** Charges every time it runs, and its own response never arrives in time: it is dropped, or now and then late. */
    private static final class Charges extends HttpServlet {
        private final transient DataSource database;

        Charges(DataSource database) {
            this.database = database;
        }

        @Override
        protected void doPost(HttpServletRequest request, HttpServletResponse response)
                throws IOException, ServletException {
            int order = Integer.parseInt(request.getReader().readLine());
            try {
                try (Connection connection = database.getConnection();
                        PreparedStatement insert = connection.prepareStatement("insert into charges values (?)")) {
                    insert.setInt(1, order);
                    insert.executeUpdate();
                }
                if (order % 50 == 7) {
                    Thread.sleep(ATTEMPT_TIMEOUT.toMillis() + 20);
                }
            } catch (SQLException | InterruptedException e) {
                throw new ServletException(e);
            }
            ServletContextRequest.getServletContextRequest(request)
                    .getConnectionMetaData()
                    .getConnection()
                    .getEndPoint()
                    .close();
            response.setStatus(HttpServletResponse.SC_CREATED);
        }
    }
}
