package io.reprise.server.telemetry;

import static io.reprise.server.Api.as;
import static io.reprise.server.Api.eventually;
import static io.reprise.server.access.Role.ADMIN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.quarkus.test.junit.QuarkusTest;
import io.reprise.decision.Reason;
import io.reprise.server.TestAgent;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Against the real promtool. */
@QuarkusTest
class PrometheusTest {
    private static final Path DASHBOARD = Path.of("../../examples/grafana-dashboard.json");
    private static final ObjectMapper JSON = new ObjectMapper();

    private String metrics;

    /** It is the same report each time, so it is counted once. */
    @BeforeEach
    void reportEveryKindOfCount() {
        Counts counts = new Counts()
                .add(Counter.CALLS, 9)
                .add(Counter.DEAD_LETTERS, 1)
                .add(Reason.BUDGET, 1_000_000)
                .addCause("a \"cause\" \\", 2)
                .addRetried(1, true, 100_000_000)
                .addRetried(2, false, 900_000_000);
        try (TestAgent agent = TestAgent.of("exported", "a")) {
            agent.report(
                    1,
                    Duration.ZERO,
                    new Sample(
                            Sample.INBOUND,
                            "",
                            new Counts().add(Counter.CALLS, 7).add(Counter.RETRIES, 3)),
                    new Sample("stock", "list", counts));
            eventually(() -> {
                metrics = as(ADMIN).get("/q/metrics").asString();
                assertThat(metrics).contains("reprise_calls_total{caller=\"exported\"");
            });
        }
    }

    @Test
    void everythingCountedIsExported() {
        String route = "{caller=\"exported\",target=\"stock\",operation=\"list\"";
        assertThat(metrics.replace(",}", "}"))
                .contains(
                        "reprise_dead_letters_total" + route + "} 1.0",
                        "reprise_attempts_failed_total" + route + ",cause=\"a \\\"cause\\\" \\\\\"} 2.0",
                        "reprise_retry_reached_total" + route + ",retry=\"1\"} 2.0",
                        "reprise_retry_rescued_total" + route + ",retry=\"2\"} 0.0",
                        "reprise_retried_call_duration_seconds_bucket" + route + ",le=\"0.064\"} 0.0",
                        "reprise_retried_call_duration_seconds_bucket" + route + ",le=\"0.128\"} 1.0",
                        "reprise_retried_call_duration_seconds_bucket" + route + ",le=\"1.024\"} 2.0",
                        "reprise_retried_call_duration_seconds_sum" + route + "} 1.0",
                        "reprise_agent_calls_total" + route + ",agent=\"a\"} 9.0",
                        "reprise_inbound_requests_total{service=\"exported\"} 7.0",
                        "reprise_inbound_proxy_retries_total{service=\"exported\"} 3.0",
                        "jvm_memory_used_bytes",
                        "http_server_requests_seconds_count")
                .doesNotContain("target=\"\"");
    }

    @Test
    void promtoolFindsNothingWrong() throws Exception {
        assertThat(promtool(metrics, "check", "metrics")).isEmpty();
    }

    @Test
    void everyQueryOfTheDashboardIsValidAndNamesWhatIsExported() throws Exception {
        JsonNode dashboard = JSON.readTree(DASHBOARD.toFile());
        List<String> queries = new ArrayList<>(dashboard.findValuesAsText("expr"));
        for (String variable : dashboard.findValuesAsText("definition")) {
            queries.add(variable.replaceAll("label_values\\((.*), (\\w+)\\)", "sum by ($2) ($1)"));
        }
        queries.replaceAll(query -> query.replaceAll("\\$__(rate_interval|range)", "5m"));
        assertThat(queries).hasSizeGreaterThan(15);

        List<Map<String, String>> rules = queries.stream()
                .map(query -> Map.of("record", "query", "expr", query))
                .toList();
        String file = JSON.writeValueAsString(Map.of("groups", List.of(Map.of("name", "dashboard", "rules", rules))));
        assertThat(promtool(file, "check", "rules", "--lint=none", "/dev/stdin"))
                .contains("SUCCESS: " + queries.size() + " rules found");

        for (String query : queries) {
            String bare = query.replaceAll("by \\(.*?\\)|\\{.*?}|\\[.*?]", "");
            List<String> names = find("\\b([a-z_]\\w*)\\b(?! *\\()", bare);
            assertThat(names).as(query).isNotEmpty();
            for (String name : names) {
                assertThat(metrics).as(query).containsPattern("(?m)^(# TYPE )?" + name + "[ {]");
            }
            // The brake's metrics have no samples while it has no verdict.
            String samples = String.join("\n", find("(?m)^((" + String.join("|", names) + ")[ {].*)", metrics));
            List<String> labels = new ArrayList<>(find("(\\w+)[=!]~?\"", query));
            find("by \\((.*?)\\)", query).forEach(list -> labels.addAll(List.of(list.split(", "))));
            if (!query.contains("reprise_brake_")) {
                labels.forEach(label -> assertThat(samples).as(query).containsPattern("[{,]" + label + "="));
            }
        }
    }

    private static List<String> find(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static String promtool(String input, String... arguments) throws Exception {
        Path file = Files.writeString(Files.createTempFile("promtool", ".txt"), input);
        try {
            ProcessBuilder command =
                    new ProcessBuilder("promtool").redirectInput(file.toFile()).redirectErrorStream(true);
            command.command().addAll(List.of(arguments));
            Process process = command.start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.waitFor()).as(output).isZero();
            return output;
        } finally {
            Files.delete(file);
        }
    }
}
