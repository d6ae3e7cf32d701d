package io.reprise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What goes wrong before or apart from a Reprise server. The server's own tests run the commands against a real one. */
class CliFailureTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private HttpServer peer;
    private int nodes = 1;
    private HttpHandler handler = exchange -> exchange.close();

    @BeforeEach
    void start() throws IOException {
        peer = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        peer.createContext("/", exchange -> handler.handle(exchange));
        peer.start();
    }

    @AfterEach
    void stop() {
        peer.stop(0);
    }

    private String failureOf(String... args) {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        String url = "http://127.0.0.1:" + peer.getAddress().getPort();
        Map<String, String> environment =
                Map.of("REPRISE_URL", String.join(",", Collections.nCopies(nodes, url)), "REPRISE_TOKEN", "t");

        int status = new Cli(
                        environment,
                        InputStream.nullInputStream(),
                        new PrintStream(out, true, UTF_8),
                        new PrintStream(err, true, UTF_8))
                .run(args);

        assertThat(status).isEqualTo(1);
        assertThat(out.size()).isZero();
        return err.toString(UTF_8);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            aply                                 | There is no command
            apply                                | Usage: reprise apply FILE
            apply a b                            | Unexpected argument: b
            apply no-such-file.yaml              | Cannot read no-such-file.yaml
            explain a b --jsn                    | --jsn
            pause a --reason r                   | Missing required option: for
            pause a --for 1m --for 1h --reason r | given twice
            pause --for 1m --reason r            | Say what to pause
            pause a --all --for 1m --reason r    | Say what to pause
            resume payments --reason r           | not the ID of a pause
            token                                | token create
            token create --role agent            | Give --service once
            token create --role viewer           | Give --name
            token revoke ci                      | not the ID of a token
            """)
    void aMistypedCommandSaysWhatIsWrong(String command, String message) {
        assertThat(failureOf(command.split(" ", -1))).contains(message);
    }

    @Test
    void aServerThatIsDownIsNamed() {
        peer.stop(0);

        assertThat(failureOf("export")).contains("Cannot reach the server at http://127.0.0.1:");
    }

    @Test
    void someOtherServersPageIsNotPrintedAsAnExport() {
        answer("text/html", 4);

        assertThat(failureOf("export")).contains("not as a Reprise server does");
    }

    @Test
    void anExportThatIsCutShortFails() {
        answer("application/yaml", 100);

        assertThat(failureOf("export")).contains("No whole answer");
    }

    @Test
    void aLostAnswerLeavesTheOutcomeOpen() {
        assertThat(failureOf("apply", "-")).contains("may or may not have been made");
    }

    @Test
    void aReadGoesOnToTheNextNodeAndAChangeDoesNot() {
        nodes = 2;

        assertThat(failureOf("export").lines()).hasSize(2);
        assertThat(failureOf("apply", "-")).containsOnlyOnce("No whole answer");
    }

    private void answer(String type, int declaredLength) {
        handler = exchange -> {
            exchange.getResponseHeaders().add("Content-Type", type);
            exchange.sendResponseHeaders(200, declaredLength);
            try (OutputStream body = exchange.getResponseBody()) {
                body.write("four".getBytes(UTF_8));
                body.flush();
            }
        };
    }
}
