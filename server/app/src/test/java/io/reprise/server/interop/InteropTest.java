package io.reprise.server.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.reprise.cli.Cli;
import io.reprise.server.Api;
import io.reprise.server.TestAgent;
import io.reprise.server.access.Role;
import io.restassured.RestAssured;
import io.restassured.path.json.JsonPath;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
class InteropTest {
    private static final String FILE =
            "resilience4j.retry.instances.a.maxAttempts=5\nresilience4j.retry.instances.b.maxAttempts=1";

    private record Result(int status, String out, String err) {}

    private static Result run(Map<String, String> environment, String input, String command) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = new Cli(
                        environment,
                        new ByteArrayInputStream(input.getBytes(UTF_8)),
                        new PrintStream(out, true, UTF_8),
                        new PrintStream(err, true, UTF_8))
                .run(command.split(" "));
        return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    private static Result as(Role role, String input, String command) {
        return run(
                Map.of(
                        "REPRISE_URL",
                        "http://127.0.0.1:" + RestAssured.port,
                        "REPRISE_TOKEN",
                        Api.issue(role).getString("secret")),
                input,
                command);
    }

    private static int retries(String caller, String target) {
        return JsonPath.from(as(Role.VIEWER, "", "explain " + caller + " " + target + " --json").out)
                .getInt("retries");
    }

    @Test
    void anImportAppliesNothingAndAnEditorCanApplyWhatItPrints() {
        Api.apply("services: {import-edge: {layer: gateway, calls: {kept: {retries: 0}}}}");

        Result imported =
                as(Role.VIEWER, FILE, "import resilience4j - --service import-edge --map a=bücher --map b=x&y");

        assertThat(imported.err).contains("a: retries 4 in the source, 1 to bücher", "gateway layer's cap of 1");
        assertThat(retries("import-edge", "x&y")).isEqualTo(1);
        assertThat(as(Role.EDITOR, imported.out, "apply -").status).isZero();
        assertThat(retries("import-edge", "x&y")).isZero();
        assertThat(retries("import-edge", "kept")).isZero();
        assertThat(retries("import-edge", "other")).isEqualTo(1);
    }

    @Test
    void withNoServerTheAnswerIsThatOfAnEmptyOne() {
        String command = "import resilience4j - --service import-new --json";
        JsonPath offline = JsonPath.from(run(Map.of(), FILE, command).out);
        JsonPath online = JsonPath.from(as(Role.VIEWER, FILE, command).out);

        assertThat(offline.getList("rules.sourceRetries")).containsExactly(4, 0);
        assertThat(offline.getList("rules")).isEqualTo(online.getList("rules"));
        assertThat(offline.getString("document")).isEqualTo(online.getString("document"));
        assertThat(offline.getString("notes")).contains("No server was asked");
    }

    @Test
    void aRefusalNamesTheLineWithOrWithoutAServer() {
        String file = FILE.replace("=1", "=one");
        Result online = as(Role.VIEWER, file, "import resilience4j - --service s");

        assertThat(online.status).isEqualTo(1);
        assertThat(online.err).contains("line 2: maxAttempts: 'one' must be a number");
        assertThat(run(Map.of(), file, "import resilience4j - --service s")).isEqualTo(online);
    }

    @Test
    void theMeshsRetriesAreOffOnceAnAgentHasConnected() throws InterruptedException {
        Api.apply("services: {export-cart: {calls: {stock: {}}}}");
        try (TestAgent agent = TestAgent.of("export-cart", "a")) {
            agent.nextDelivery();

            assertThat(as(Role.VIEWER, "", "export istio --service export-cart").out)
                    .contains("attempts: 0")
                    .doesNotContain("attempts: 2");
            assertThat(as(Role.VIEWER, "", "export istio --service export-cart --agent false").out)
                    .contains("attempts: 2");
        }
    }

    @Test
    void aServiceIsExportedForGrpcAndIstio() {
        Api.apply("services: {export-orders: {calls: {stock: {idempotency: safe}}}}");

        assertThat(JsonPath.from(as(Role.VIEWER, "", "export grpc --service export-orders").out)
                        .getInt("methodConfig[0].retryPolicy.maxAttempts"))
                .isEqualTo(3);
        assertThat(as(Role.VIEWER, "", "export istio --service export-orders").out)
                .contains("attempts: 2");
        assertThat(as(Role.VIEWER, "", "export istio --service export-orders --agent true").out)
                .contains("attempts: 0")
                .doesNotContain("attempts: 2");
        assertThat(as(Role.VIEWER, "", "export istio --service export-nobody").err)
                .contains("has no entry");
    }
}
