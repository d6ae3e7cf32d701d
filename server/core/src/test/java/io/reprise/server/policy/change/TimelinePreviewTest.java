package io.reprise.server.policy.change;

import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.server.policy.Fleet;
import io.reprise.server.policy.resolve.Timeline;
import io.reprise.server.policy.resolve.Timeline.Starts;
import io.reprise.server.policy.resolve.Timeline.TimedAttempt;
import org.junit.jupiter.api.Test;

class TimelinePreviewTest {
    private static final TimedAttempt FIRST = new TimedAttempt(0, 0, 0, 0, Starts.ALWAYS);

    private final Fleet fleet = new Fleet();

    private Timeline timelineOf(String route) {
        Proposal draft = fleet.propose("services: {a: {calls: {b: {" + route + "}}}}");
        return SectionPreview.of(draft.after(), "a", fleet, fleet.now)
                .get("calls.b")
                .timeline();
    }

    @Test
    void jitterRangesAddUp() {
        Timeline timeline = timelineOf("backoff: {base: 200ms, jitter: equal}");

        assertThat(timeline.failing())
                .containsExactly(
                        FIRST,
                        new TimedAttempt(100, 200, 100, 200, Starts.ALWAYS),
                        new TimedAttempt(200, 400, 300, 600, Starts.ALWAYS));
        assertThat(timeline.timingOut()).isNull();
    }

    @Test
    void attemptsThatTimeOutPushRetriesPastTheEarlierLimit() {
        Timeline timeline = timelineOf("attemptTimeout: 1s, totalTimeout: 1050ms, retryWindow: 5s");

        assertThat(timeline.failing()).extracting(TimedAttempt::starts).containsOnly(Starts.ALWAYS);
        assertThat(timeline.timingOut())
                .containsExactly(
                        FIRST,
                        new TimedAttempt(0, 100, 1000, 1100, Starts.SOMETIMES),
                        new TimedAttempt(0, 200, 2000, 2300, Starts.NEVER));
    }

    @Test
    void aRouteIsDrawnUnderItsCapAndATemplateUnderNone() {
        Proposal draft = fleet.propose("templates: {patient: {retries: 4}}");

        assertThat(timelineOf("template: payment").failing()).hasSize(3);
        assertThat(SectionPreview.ofTemplate(draft.after(), "patient", fleet.now)
                        .timeline()
                        .failing())
                .hasSize(5);
    }

    @Test
    void aValueOutOfRangeHasNoTimeline() {
        assertThat(timelineOf("retryWindow: 8d")).isNull();
    }
}
