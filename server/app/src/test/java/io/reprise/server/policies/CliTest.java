package io.reprise.server.policies;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.reprise.cli.Cli;
import io.reprise.proto.SnapshotFile;
import io.reprise.server.Api;
import io.reprise.server.TestAgent;
import io.reprise.server.access.Role;
import io.restassured.RestAssured;
import io.restassured.path.json.JsonPath;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class CliTest {
    private String token;

    @BeforeEach
    void signIn() {
        token = Api.issue(Role.EDITOR).getString("secret");
    }

    private Result run(String input, String... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = new Cli(
                        Map.of("REPRISE_URL", "http://127.0.0.1:" + RestAssured.port, "REPRISE_TOKEN", token),
                        new ByteArrayInputStream(input.getBytes(UTF_8)),
                        new PrintStream(out, true, UTF_8),
                        new PrintStream(err, true, UTF_8))
                .run(args);
        return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    @Test
    void aFileIsAppliedExplainedAndExportedBackUnchanged() {
        String name = "bücher & co/1";
        String file = "services:\n  " + name + ":\n    calls: {t: {retries: 1, operations: {op: {retries: 0}}}}\n";
        assertThat(run(file, "apply", "-").out).contains("created service " + name, "Saved as revision");

        assertThat(run("", "explain", name, "t").out)
                .contains("1 retry (2 attempts)")
                .containsPattern("retries +route to t +1");
        assertThat(JsonPath.from(run("", "explain", name, "t", "--operation", "op", "--json").out)
                        .getInt("retries"))
                .isZero();
        assertThat(run(run("", "export").out, "apply", "-")).isEqualTo(new Result(0, "No change.\n", ""));
        assertThat(SnapshotFile.read(run("", "export", "--snapshot", name).out).service())
                .isEqualTo(name);
    }

    @Test
    void aPlanExitsWithTwoForChangesZeroForNoneAndOneForARefusal() {
        String file = "services: {cli-g: {layer: gateway, calls: {cli-a: {}}}, cli-a: {calls: {cli-b: {retries: %d}}}}";
        run(file.formatted(2), "apply", "-");

        Result changes = run(file.formatted(1), "plan", "-");
        assertThat(changes.status).isEqualTo(2);
        assertThat(changes.out)
                .contains("~ retries: 2 -> 1")
                .containsPattern("cli-b +6 -> 4 +6 -> 4 +cli-g > cli-a > cli-b: 2 x 2");
        assertThat(run(run("", "export").out, "plan", "-").status).isZero();
        assertThat(run(file.formatted(3), "plan", "-", "--json"))
                .matches(refused ->
                        refused.status == 1 && refused.err.contains("line 1") && refused.out.startsWith("{"));

        String id =
                JsonPath.from(run(file.formatted(1), "plan", "-", "--json").out).getString("id");
        assertThat(run(file.formatted(0), "apply", "-", "--plan", id).err).contains("Plan again");
        assertThat(run(file.formatted(1), "apply", "-", "--plan", id).out).contains("~ calls.cli-b.retries: 2 -> 1");
        assertThat(run("{}", "apply", "-", "--delete", "services.cli-a", "--delete", "services.cli-g.calls.cli-a").out)
                .contains("deleted service cli-a", "- calls.cli-a");
    }

    @Test
    void aRequestIsExplainedByItsUrlOrByItsTargetAndPath() {
        run("services: {cli-u: {calls: {cli-t: {operations: {op: {match: {path: /x/*}, retries: 0}}}}}}", "apply", "-");

        assertThat(run("", "explain", "cli-u", "GET", "http://cli-t/x/1?a=b&c").out)
                .startsWith("cli-u > cli-t, operation op: 0 retries");
        assertThat(run("", "explain", "cli-u", "cli-t", "GET", "/y").out).startsWith("cli-u > cli-t: 2 retries");
        assertThat(run("", "explain", "cli-u", "GET", "/y").err).contains("url: needs a host");
    }

    @Test
    void aRefusalNamesLineAndFieldAndExitsWithOne() {
        Result result = run("services:\n  cli-edge:\n    layer: gateway\n    calls: {t: {retries: 2}}\n", "apply", "-");

        assertThat(result.status).isEqualTo(1);
        assertThat(result.err)
                .contains("line 4: services.cli-edge.calls.t.retries: 2 is above the gateway layer's cap of 1");
    }

    @Test
    void anUnknownTokenIsNamedAsTheCause() {
        token = "wrong";

        assertThat(run("{}", "apply", "-").err).contains("The token is unknown");
    }

    @Test
    void aRevisionIsListedDiffedUndoneAndAudited() {
        Api.apply("services: {cli-past: {calls: {t: {retries: 1}}}}");
        String bad = "" + Api.apply("services: {cli-past: {calls: {t: {retries: 0}}}}");
        int later = Api.apply("services: {cli-past: {calls: {u: {}}}}");

        assertThat(run("", "history", "--service", "cli-past").out.lines()).hasSize(4);
        assertThat(run("", "diff", bad).out).contains("calls.t.retries: 1 -> 0");
        assertThat(run("", "rollback", bad, "--plan").out).contains("would discard revision " + later);
        assertThat(run("", "rollback", bad).err).contains("changed again");
        assertThat(run("", "rollback", bad, "--overwrite").out).contains("Saved as revision " + (later + 1));
        assertThat(run("services: {cli-past: {calls: {t: {retries: 0}}}}", "plan", "-").out)
                .containsPattern("add --plan \\S+ --overwrite to");
        assertThat(run("", "audit", "--subject", "cli-past", "--limit", "1").out)
                .contains("Undid revision " + bad);
    }

    @Test
    void aCanaryIsStartedFromAFileAndRolledBack() throws InterruptedException {
        try (TestAgent one = TestAgent.of("cli-tried", "one");
                TestAgent two = TestAgent.of("cli-tried", "two")) {
            one.nextDelivery();
            two.nextDelivery();
            Result started = run("services: {cli-tried: {defaults: {retries: 0}}}", "canary", "start", "-");
            assertThat(started.out).contains("running", "+ defaults.retries: 0", "2 connected, 1 chosen");
            assertThat(run("", "canaries").out).contains("cli-tried", "too little data");

            String id = started.out.split(" ", 3)[1];
            String fix = "services: {cli-tried: {defaults: {retries: 1}}}";
            assertThat(run(fix, "plan", "-").out).contains("Canaries that this ends", "canary " + id + " of cli-tried");
            assertThat(run("services: {cli-untried: {}}", "plan", "-").out).doesNotContain("Canaries");
            assertThat(run("", "canary", "rollback", id).out).contains("rolled back");
            assertThat(run(fix, "plan", "-").out).doesNotContain("Canaries");
            assertThat(run("", "canary", "show", id, "--wait").status).isEqualTo(1);
            assertThat(run("", "agents", "cli-tried").out.lines()).hasSize(3);
        }
    }

    @Test
    void aPauseIsListedUntilResumed() {
        Result paused = run("", "pause", "cli-caller", "t", "--for", "5m", "--reason", "a drill");
        assertThat(paused.err).contains("Check the spelling");
        assertThat(run("", "pauses").out).contains("cli-caller > t", "by editor: a drill");

        String id = paused.out.split(" ", 3)[1];
        assertThat(run("", "resume", id, "--reason", "drill over").status).isZero();

        assertThat(run("", "pauses").out).doesNotContain("cli-caller");
        assertThat(run("", "pauses", "--history").out).contains("by editor: drill over");
    }

    private record Result(int status, String out, String err) {}
}
