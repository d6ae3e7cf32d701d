package io.reprise;

import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.decision.Reason;
import io.reprise.engine.Link;
import io.reprise.policy.Backoff;
import io.reprise.snapshot.Lease;
import io.reprise.snapshot.Lease.Verdict;
import io.reprise.telemetry.Sample;
import java.net.SocketException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How quickly an agent and the brake hear from each other. */
class EarlyReportTest implements Link {
    private final Rig rig = new Rig();
    private final Retrier stock = rig.route("stock", policy -> policy.backoff(Backoff.fixed(Duration.ofMillis(1))));
    private int reports;

    @BeforeEach
    void runUntilJustAfterAReport() {
        rig.engine.attach(this);
        stock.call(() -> "ok");
        while (reports == 0) {
            rig.time.advance(Duration.ofMillis(1));
        }
        reports = 0;
    }

    @Test
    void troubleIsReportedWithinAQuarterOfASecond() {
        rig.attemptsOfFailingCall(stock);
        rig.time.advance(Duration.ofMillis(250));
        assertThat(reports).isEqualTo(1);
    }

    @Test
    void aBlipWaitsForTheUsualReport() throws SocketException {
        for (int i = 0; i < 10; i++) {
            stock.call(() -> "ok");
        }
        stock.call(rig.failing(1));
        rig.time.advance(Duration.ofMillis(900));
        assertThat(reports).isZero();
    }

    @Test
    void reportsAreFrequentDuringATrialAndNotAfterIt() {
        lease(Verdict.TESTING, false, 2);
        callFor(2, () -> stock.call(() -> "ok"));
        assertThat(reports).isBetween(7, 9);
        callFor(1, () -> stock.call(() -> "ok"));
        reports = 0;
        callFor(10, () -> stock.call(() -> "ok"));
        assertThat(reports).isEqualTo(10);
    }

    @Test
    void troubleThatTheBrakeHasJudgedIsNoNews() {
        lease(Verdict.OVERLOADED, false, 60);
        callFor(10, () -> rig.attemptsOfFailingCall(stock));
        assertThat(reports).isEqualTo(10);
    }

    @Test
    void lastingTroubleAddsOnlyHalfAsManyReportsAgain() {
        callFor(60, () -> rig.attemptsOfFailingCall(stock));
        reports = 0;
        callFor(100, () -> rig.attemptsOfFailingCall(stock));
        assertThat(reports).isBetween(140, 152);
    }

    @Test
    void aRetryThatIsWaitingWhenTheBrakeComesOnIsNotMade() {
        CompletableFuture<String> call = stock.callAsync(() -> {
            rig.attempts++;
            return CompletableFuture.failedFuture(new SocketException("reset"));
        });
        lease(Verdict.OVERLOADED, false, 5);
        rig.time.advance(Duration.ofSeconds(1));
        assertThat(call).isCompletedExceptionally();
        assertThat(rig.attempts).isEqualTo(1);
        assertThat(rig.lastEnding()).isEqualTo(Reason.BRAKE);
    }

    @Test
    void aLeaseOfNoLengthEndsTheOneBeforeIt() {
        lease(Verdict.OVERLOADED, false, 5);
        lease(Verdict.HEALTHY, true, 0);
        assertThat(rig.attemptsOfFailingCall(stock)).isEqualTo(3);
    }

    private void lease(Verdict verdict, boolean allowsRetries, int seconds) {
        rig.engine.accept(new Lease("stock", "", verdict, allowsRetries, false, Duration.ofSeconds(seconds)));
    }

    private void callFor(int seconds, Runnable call) {
        for (int i = 0; i < seconds * 20; i++) {
            call.run();
            rig.time.advance(Duration.ofMillis(50));
        }
    }

    @Override
    public void report(List<Sample> samples, long earlyNanos) {
        reports++;
    }

    @Override
    public void targetsChanged() {}

    @Override
    public void close() {}
}
