package io.reprise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs every command that the docs show against a server that hangs up. None may be refused for how it is written. */
class DocumentedCommandsTest {
    /** Up to the end of the line or of the code span, or to where the shell takes over. The script runs two by itself. */
    private static final Pattern COMMAND =
            Pattern.compile("\\./reprise (?!serve|demo)([a-z](?:\"[^\"]*\"|[^\n`#>|&\"])*)");

    private static final Pattern WORD = Pattern.compile("\"[^\"]*\"|\\S+");

    private static HttpServer peer;

    @BeforeAll
    static void start() throws IOException {
        peer = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        peer.createContext("/", HttpExchange::close);
        peer.start();
    }

    @AfterAll
    static void stop() {
        peer.stop(0);
    }

    static Set<String> commands() throws IOException {
        Set<String> commands = new TreeSet<>();
        for (String directory : List.of("..", "../docs")) {
            try (DirectoryStream<Path> pages = Files.newDirectoryStream(Path.of(directory), "*.md")) {
                for (Path page : pages) {
                    COMMAND.matcher(Files.readString(page))
                            .results()
                            .forEach(match -> commands.add(match.group(1).strip()));
                }
            }
        }
        return commands;
    }

    @ParameterizedTest
    @MethodSource("commands")
    void isUnderstood(String command) {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Cli cli = new Cli(
                Map.of("REPRISE_URL", "http://127.0.0.1:" + peer.getAddress().getPort(), "REPRISE_TOKEN", "t"),
                InputStream.nullInputStream(),
                new PrintStream(OutputStream.nullOutputStream()),
                new PrintStream(err, true, UTF_8));

        cli.run(WORD.matcher(command).results().map(MatchResult::group).toArray(String[]::new));

        assertThat(err.toString(UTF_8)).as(command).doesNotContain("There is no command", "Usage:", "Say what");
    }
}
