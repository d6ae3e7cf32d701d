package io.reprise.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.GetResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One real RabbitMQ for the whole test run, on free loopback ports. It ends with the JVM. */
final class Broker {
    /** Far shorter than the usual 30 minutes, so that a test can outlast it. */
    static final Duration CONSUMER_TIMEOUT = Duration.ofSeconds(10);

    /** The script that Debian puts on the PATH would switch user and use the machine's own directories. */
    private static final Path DEBIAN = Path.of("/usr/lib/rabbitmq/bin/rabbitmq-server");

    /** Its input ends when this JVM does, however that happens. */
    private static final String SUPERVISOR = """
            epmd -address 127.0.0.1 & names=$!
            "$0" </dev/null & server=$!
            read -r _
            kill -9 "$(cat "$RABBITMQ_PID_FILE")" $server $names
            wait
            rm -rf "$HOME"
            """;

    private static Broker shared;

    final int port = freePort();
    final Channel channel;

    @SuppressWarnings({"unused", "FieldCanBeLocal"}) // Keeps the supervisor's input open.
    private final Process supervisor;

    private Broker() throws Exception {
        Path home = Files.createTempDirectory("reprise-rabbitmq");
        Files.writeString(home.resolve("rabbitmq.config"), """
                [{rabbit, [{tcp_listeners, [{"127.0.0.1", %s}]}, {consumer_timeout, %s}, {channel_tick_interval, 500}]}].
                """.formatted(port, CONSUMER_TIMEOUT.toMillis()));
        Files.writeString(home.resolve("plugins"), "[].");
        Path log = Path.of("target", "rabbitmq.log");
        String program = Files.isExecutable(DEBIAN) ? DEBIAN.toString() : "rabbitmq-server";
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", SUPERVISOR, program)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        Map<String, String> environment = builder.environment();
        environment.put("HOME", home.toString());
        environment.put("ERL_EPMD_PORT", Integer.toString(freePort()));
        environment.put("ERL_EPMD_ADDRESS", "127.0.0.1");
        environment.put("RABBITMQ_DIST_PORT", Integer.toString(freePort()));
        environment.put("RABBITMQ_NODENAME", "reprise@localhost");
        environment.put("RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS", "-kernel inet_dist_use_interface {127,0,0,1}");
        environment.put("RABBITMQ_CONF_ENV_FILE", home.resolve("none").toString());
        environment.put("RABBITMQ_CONFIG_FILE", home.resolve("rabbitmq.config").toString());
        environment.put("RABBITMQ_ENABLED_PLUGINS_FILE", home.resolve("plugins").toString());
        environment.put("RABBITMQ_PID_FILE", home.resolve("pid").toString());
        environment.put("RABBITMQ_MNESIA_BASE", home.resolve("data").toString());
        environment.put("RABBITMQ_LOG_BASE", home.toString());
        environment.put("RABBITMQ_LOGS", "-");
        supervisor = builder.start();

        Connection connection = await("RabbitMQ (Debian's rabbitmq-server) to start; see " + log.toAbsolutePath())
                .atMost(Duration.ofSeconds(75))
                .ignoreExceptions()
                .until(() -> factory(port).newConnection(), Connection::isOpen);
        channel = connection.createChannel();
        channel.confirmSelect();
    }

    static synchronized Broker shared() {
        try {
            if (shared == null) {
                shared = new Broker();
            }
            return shared;
        } catch (Exception e) {
            throw new IllegalStateException("RabbitMQ did not start", e);
        }
    }

    static ConnectionFactory factory(int port) {
        ConnectionFactory factory = new ConnectionFactory();
        factory.setHost("127.0.0.1");
        factory.setPort(port);
        factory.setNetworkRecoveryInterval(200);
        return factory;
    }

    void declare(String queue, Map<String, Object> arguments) throws IOException {
        channel.queueDeclare(queue, true, false, false, arguments);
    }

    void send(String queue, List<String> bodies) throws Exception {
        BasicProperties text =
                new BasicProperties.Builder().contentType("text/plain").build();
        for (String body : bodies) {
            channel.basicPublish("", queue, text, body.getBytes(UTF_8));
        }
        channel.waitForConfirmsOrDie(10_000);
    }

    /** Takes every message that is ready. */
    List<GetResponse> drain(String queue) throws IOException {
        List<GetResponse> messages = new ArrayList<>();
        for (GetResponse next = channel.basicGet(queue, true); next != null; next = channel.basicGet(queue, true)) {
            messages.add(next);
        }
        return messages;
    }

    List<String> drainBodies(String queue) throws IOException {
        return drain(queue).stream()
                .map(each -> new String(each.getBody(), UTF_8))
                .toList();
    }

    private static int freePort() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return free.getLocalPort();
        }
    }
}
