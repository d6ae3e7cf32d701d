package io.reprise.proto;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reprise.decision.Reason;
import io.reprise.policy.Backoff;
import io.reprise.policy.Breaker;
import io.reprise.policy.Budget;
import io.reprise.policy.Conditions;
import io.reprise.policy.Idempotency;
import io.reprise.policy.Jitter;
import io.reprise.policy.Layer;
import io.reprise.policy.Mode;
import io.reprise.policy.OnExhausted;
import io.reprise.policy.Policy;
import io.reprise.proto.v1.SnapshotProto;
import io.reprise.proto.v1.TelemetryProto;
import io.reprise.snapshot.Match;
import io.reprise.snapshot.Operation;
import io.reprise.snapshot.Pause;
import io.reprise.snapshot.Route;
import io.reprise.snapshot.Rule;
import io.reprise.snapshot.Snapshot;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class WireTest {
    private static final Instant LATER = Instant.parse("2031-02-03T04:05:06Z");

    /** Every field differs from its default. */
    private static Snapshot snapshot() {
        Duration second = Duration.ofSeconds(1);
        Policy policy = new Policy(
                1,
                new Backoff(second, 3, second.multipliedBy(9), Jitter.PROPORTIONAL, 0.5, true, List.of(second)),
                Duration.ofSeconds(20),
                Duration.ofMillis(300),
                Duration.ofMillis(900),
                Conditions.parse("retryOn", List.of("5xx", "a.b.MyException")),
                Conditions.parse("neverRetryOn", List.of("dns")),
                Idempotency.KEYED,
                new Budget(7, 0.5),
                new Breaker(0.3, 5, Duration.ofSeconds(30), second, 2),
                Mode.OBSERVE,
                OnExhausted.HOLD);
        Rule rule = new Rule(policy, List.of(new Rule.Waived(4, LATER)), true);
        List<Operation> operations =
                List.of(new Operation("z \"#\"", new Match("POST", "/p/*"), rule), new Operation("a", null, rule));
        return new Snapshot(
                "bestellungen-ü",
                Layer.GATEWAY,
                true,
                Map.of("支払い", new Route(Layer.GATEWAY, true, true, rule, operations)),
                Map.of(
                        Layer.DATABASE,
                        new Route(Layer.DATABASE, false, false, new Rule(Policy.builtIn(Layer.DATABASE)), List.of())),
                Set.of("支払い", "db"),
                Map.of("pay.example:8443", "支払い"),
                List.of(new Pause(null, false, LATER), new Pause("db", true, LATER)));
    }

    @Test
    void aSnapshotSurvivesTheWireAndTheFile() {
        assertThat(SnapshotWire.read(SnapshotWire.write(snapshot()))).isEqualTo(snapshot());
        assertThat(SnapshotFile.read(SnapshotFile.write(snapshot()))).isEqualTo(snapshot());
    }

    @Test
    void aFileInFormatOneStillOpens() throws IOException {
        try (InputStream file = WireTest.class.getResourceAsStream("format-1.snapshot")) {
            assertThat(SnapshotFile.read(new String(file.readAllBytes(), UTF_8)))
                    .isEqualTo(snapshot());
        }
    }

    @Test
    void aFileThatWentThroughWindowsOrAConfigMapReadsTheSame() {
        String saved = "\uFEFF" + SnapshotFile.write(snapshot()).indent(4).replace("\n", " \r\n") + "\r\n# shipped\r\n";

        assertThat(SnapshotFile.read(saved)).isEqualTo(snapshot());
    }

    @Test
    void aCutOrEditedFileIsRefusedWithTheCause() {
        String whole = SnapshotFile.write(snapshot());

        assertThatThrownBy(() -> SnapshotFile.read(whole.substring(0, whole.indexOf("pauses"))))
                .hasMessageContaining("cut short or edited");
        assertThatThrownBy(() -> SnapshotFile.read(whole.replace("retries: 1", "retries: 9")))
                .hasMessageContaining("cut short or edited");
        assertThatThrownBy(() -> SnapshotFile.read(whole.replace("format 1", "format 2")))
                .hasMessageContaining("format 2");
        assertThatThrownBy(() -> SnapshotFile.read("services: {}")).hasMessageContaining("export --snapshot");
    }

    @Test
    void aSettingFromANewerServerRejectsTheSnapshot() {
        SnapshotProto.Snapshot.Builder wire = SnapshotWire.write(snapshot()).toBuilder();
        wire.getRoutesBuilder(0).getRuleBuilder().getPolicyBuilder().setModeValue(99);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> SnapshotWire.read(wire.build()))
                .withMessageContaining("Mode");
    }

    @Test
    void everyCounterAndReasonSurvivesTheWireAndNewerOnesArePassedOver() {
        Counts counts =
                new Counts().addCause("503", 3).addRetried(1, true, 250_000_000).addRetried(2, false, 0);
        long next = 1;
        for (Counter counter : Counter.values()) {
            counts.add(counter, next++);
        }
        for (Reason reason : Reason.values()) {
            counts.add(reason, next++);
        }
        Sample sample = new Sample("inventory", "reserve", counts);

        assertThat(SampleWire.read(SampleWire.write(sample).toBuilder()
                        .addCounts(TelemetryProto.Count.newBuilder()
                                .setCounterValue(999)
                                .setValue(5))
                        .build()))
                .isEqualTo(sample);
    }
}
