package io.reprise.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.e2e.Packaged.Finished;
import io.reprise.launcher.LocalServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadmeTest {
    /** What the example takes for granted. */
    private static final String APPLICATION = """
            import io.reprise.*;
            import java.net.http.HttpClient;
            import java.util.concurrent.CompletableFuture;

            public class Shop {
              record Stock(String sku) {}
              record Order(String id) {}
              static class Client {
                Stock stock(String sku) throws java.io.IOException { System.out.print("stock "); return new Stock(sku); }
                CompletableFuture<Stock> stockAsync(String sku) { return CompletableFuture.completedFuture(new Stock(sku)); }
              }
              static String pay(Order order, String key) { System.out.print("paid " + key); return key; }

              public static void main(String[] args) throws Exception {
                String url = args[0], token = "t", sku = "tea";
                Client client = new Client();
                Order order = new Order("7");
                %s
              }
            }
            """;

    @Test
    void itsExampleCompilesAndRunsOnTheAgentJarAlone(@TempDir Path disk) throws Exception {
        Matcher example = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Packaged.ROOT.resolve("README.md")));
        assertThat(example.find()).isTrue();
        Path source = Files.writeString(disk.resolve("Shop.java"), APPLICATION.formatted(example.group(1)));

        try (Peer noServer = new Peer(404)) {
            Finished run = Packaged.run(LocalServer.java(
                    Map.of("REPRISE_CACHE_DIR", disk.toString()),
                    "-cp",
                    Packaged.AGENT.toString(),
                    source.toString(),
                    noServer.url.toString()));

            assertThat(run.out()).as(run.err()).isEqualTo("stock paid 7");
        }
    }
}
