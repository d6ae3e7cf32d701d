package io.reprise.server.policy.lint;

import static io.reprise.telemetry.Histogram.FAILED_AT;
import static io.reprise.telemetry.Histogram.RESCUED_AT;
import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.decision.Reason;
import io.reprise.server.history.MemoryHistory;
import io.reprise.server.policy.Fleet;
import io.reprise.server.policy.Revision;
import io.reprise.server.policy.Source;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.traffic.RouteId;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What is found with the help of what agents report. */
class TelemetryLintTest {
    private static final RouteId STOCK = new RouteId("shop", "stock");

    private final Fleet fleet = new Fleet().apply("layers: {service: {defaults: {attemptTimeout: 1s}}}");
    private final MemoryHistory history = new MemoryHistory();
    private boolean connected = true;

    private void write(String calls, Duration ago) {
        fleet.apply("services: {shop: {calls: {" + calls + "}}}");
        fleet.catalog = fleet.catalog.changedIn(
                new EntryId(Kind.SERVICE, "shop"), new Revision(1, "admin", fleet.now.minus(ago), "", Source.FILE));
    }

    private void write(String calls) {
        write(calls, Duration.ofDays(30));
    }

    private void report(String target, String operation, Counts counts) {
        history.add(new RouteId("shop", target), operation, fleet.now.minusSeconds(3600), counts);
    }

    private static Counts calls(long calls) {
        return new Counts().add(Counter.CALLS, calls);
    }

    private Linter linter() {
        Usage usage = Usage.gather(history, fleet.catalog, fleet.now);
        return new Linter(
                fleet.catalog, fleet, new Observed(usage, fleet.catalog, fleet, Set.of(), any -> connected), fleet.now);
    }

    private List<String> found() {
        return linter().fleet(route -> true).stream()
                .map(each -> each.code() + ": " + each.evidence() + " " + each.fix())
                .toList();
    }

    private void assertFound(String code, String... words) {
        assertThat(found()).singleElement().asString().startsWith(code + ": ").contains(words);
    }

    @Test
    void withNoAgentOnlyThatIsSaid() {
        connected = false;
        write("stock: {operations: {list: {}}}, cart: {}");
        assertFound("NO_TELEMETRY", "shop");

        history.heard("shop", fleet.now.minusSeconds(7200), fleet.now);
        assertFound("TELEMETRY_STOPPED", "for 2h");
    }

    @Test
    void aRouteIsUnusedOnlyOnceAgentsHaveHadTimeToUseIt() {
        write("stock: {}, cart: {}");
        report("stock", "", calls(5000));
        assertThat(found()).isEmpty();

        history.heard("shop", fleet.now.minusSeconds(900), fleet.now);
        assertFound("UNUSED_ROUTE", "15m", "5,000 calls");

        write("stock: {}, cart: {}", Duration.ofMinutes(1));
        assertThat(found()).isEmpty();

        write("stock: {}, cart: {}");
        report(Sample.OVERFLOW, "", calls(1));
        assertThat(found()).isEmpty();
    }

    @Test
    void anOperationIsJudgedOnlyByCallsSinceItWasWritten() {
        write("stock: {operations: {list: {match: {path: /lsit}}}}", Duration.ofMinutes(30));
        report("stock", "", calls(5000));
        assertThat(found()).isEmpty();

        history.add(STOCK, "", fleet.now.minusSeconds(60), calls(200));
        assertFound("UNUSED_OPERATION", "at least 200 calls");

        report("stock", "list", calls(1));
        assertThat(found()).isEmpty();
    }

    @Test
    void aNameThatNearlyMatchesTrafficIsFoundAtOnce() {
        report("inventory", "reserve", calls(7));
        report("shard-1", "", calls(7));
        report("ledger.prod.svc", "", calls(7));

        write("inventroy: {}, shard-2: {}", Duration.ZERO);
        assertFound("MISNAMED", "inventory had 7 calls", "rename the route");
        write("inventory: {operations: {Reserve: {}}}", Duration.ZERO);
        assertFound("MISNAMED", "rename the operation");
        write("ledger: {}", Duration.ZERO);
        assertFound("MISNAMED", "add ledger.prod.svc to services.ledger.hosts");
    }

    @Test
    void aProxysRetriesMatterWhileTheRouteRetriesToo() {
        history.inbound("stock", fleet.now.minusSeconds(60), 9000, 40);
        write("stock: {}");
        assertFound("PROXY_RETRIES", "40 of the 9,000");

        write("stock: {retries: 0}");
        assertThat(found()).isEmpty();
        write("stock: {}");
        fleet.now = fleet.now.plus(Duration.ofDays(2));
        assertThat(found()).isEmpty();
    }

    @Test
    void aRetryThatRescuesNothingIsAdvisedAgainstUntilItIsGone() {
        write("stock: {}");
        report("stock", "", calls(900_000).add(RESCUED_AT, 1, 9000).add(FAILED_AT, 2, 97));
        assertThat(found()).isEmpty();

        report("stock", "", new Counts().add(FAILED_AT, 2, 40_900).add(RESCUED_AT, 2, 3));
        assertFound("FEWER_RETRIES", "Of 41,000 calls", "the second retry rescued 3.", "retries: 1");

        write("stock: {retries: 1}");
        assertThat(found()).isEmpty();
    }

    @Test
    void anOperationIsAdvisedFromItsOwnCalls() {
        write("stock: {operations: {list: {}}}");
        report("stock", "", calls(9000).add(RESCUED_AT, 1, 1000));
        report("stock", "list", calls(9000).add(FAILED_AT, 2, 1000));

        assertFound("FEWER_RETRIES", "the first retry and those after it rescued 0", "retries: 0");
        assertThat(linter().routes(List.of(STOCK)).get(0).operation()).isEqualTo("list");
    }

    @Test
    void anotherRetryIsAdvisedUnlessTheTargetWasOverloaded() {
        write("stock: {retries: 1}");
        report(
                "stock",
                "",
                calls(50_000).add(RESCUED_AT, 1, 800).add(FAILED_AT, 1, 200).add(Reason.RETRIES_USED_UP, 200));
        assertFound("MORE_RETRIES", "rescued 800", "200 failed", "retries: 2");

        report("stock", "", new Counts().add(Reason.BRAKE, 500));
        assertThat(found()).isEmpty();
    }

    @Test
    void aCommonCauseIsAdvisedUntilSomebodyDecides() {
        write("stock: {}");
        report(
                "stock",
                "",
                calls(50_000)
                        .add(Reason.NOT_RETRYABLE, 700)
                        .addCause("500", 600)
                        .addCause("404", 100));
        assertFound("UNRETRIED_CAUSE", "600 attempts ended in 500", "[transient, 500]");

        write("stock: {neverRetryOn: 500}");
        assertThat(found()).isEmpty();
    }

    @Test
    void writesThatCouldNotBeRepeatedSuggestAKey() {
        write("stock: {}");
        report("stock", "", calls(50_000).add(Reason.OUTCOME_UNKNOWN, 90).add(Reason.UNSAFE_TO_REPEAT, 30));

        assertFound("UNRETRIED_WRITES", "120 of 50,000");
    }

    @Test
    void aChecklistPassesNothingForWantOfData() {
        write("stock: {backoff: {jitter: none}}");
        assertThat(checklist())
                .containsExactly(
                        "TRANSIENT_ONLY PASSED",
                        "CAP PASSED",
                        "BACKOFF PASSED",
                        "JITTER WARNING",
                        "IDEMPOTENCY PASSED",
                        "TIME_LIMIT PASSED",
                        "FITS_CALLERS NOT_APPLICABLE",
                        "TELEMETRY PASSED",
                        "TRAFFIC NO_DATA",
                        "NO_PROXY_RETRIES NO_DATA",
                        "RETRIES_PAY NO_DATA");

        report("stock", "", calls(9000).add(RESCUED_AT, 1, 500));
        history.inbound("stock", fleet.now.minusSeconds(60), 9500, 0);
        assertThat(checklist()).endsWith("TRAFFIC PASSED", "NO_PROXY_RETRIES PASSED", "RETRIES_PAY PASSED");
    }

    private List<String> checklist() {
        return linter().checklist(STOCK).stream()
                .map(item -> item.check() + " " + item.result())
                .toList();
    }
}
