package io.reprise.e2e;

import static io.reprise.e2e.Packaged.PATIENCE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.reprise.launcher.LocalServer;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** nginx on loopback, with the configuration that docs/access.md gives. */
record Nginx(Process process, URI url) implements AutoCloseable {

    static Nginx before(LocalServer server, Authority authority, Path folder) throws Exception {
        int port = Packaged.freePort();
        authority.issue("proxy", folder.resolve("server.pem"), folder.resolve("server.key"));
        Matcher documented = Pattern.compile("(?s)```nginx(.*?)```")
                .matcher(Files.readString(Packaged.ROOT.resolve("docs/access.md")));
        assertThat(documented.find()).isTrue();
        String site = documented
                .group(1)
                .replace("127.0.0.1:8080", server.url().getAuthority())
                .replace("listen 443", "listen 127.0.0.1:" + port)
                .replace("/etc/reprise", folder.toString());
        String scratch = Stream.of("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
                .map(kind -> kind + "_temp_path " + kind + ";")
                .collect(joining());
        Files.writeString(
                folder.resolve("nginx.conf"),
                "daemon off; master_process off; pid pid; events {} http { access_log off; " + scratch + site + "}");
        Process process = new ProcessBuilder(
                        Files.exists(Path.of("/usr/sbin/nginx")) ? "/usr/sbin/nginx" : "nginx",
                        "-p",
                        folder.toString(),
                        "-c",
                        "nginx.conf",
                        "-e",
                        "stderr")
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        await().atMost(PATIENCE)
                .ignoreExceptions()
                .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
        return new Nginx(process, URI.create("https://localhost:" + port));
    }

    @Override
    public void close() {
        process.destroy();
    }
}
