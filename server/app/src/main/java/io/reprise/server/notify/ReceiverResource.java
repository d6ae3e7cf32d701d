package io.reprise.server.notify;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.reprise.server.Site;
import io.reprise.server.access.Caller;
import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.api.ApiException;
import io.reprise.server.audit.Audit;
import io.reprise.server.audit.AuditKind;
import io.reprise.server.notify.Message.IncidentStatus;
import io.reprise.server.notify.Message.Link;
import io.reprise.server.notify.Message.Member;
import io.reprise.server.policies.Policies;
import io.reprise.server.policy.model.Receiver;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Whether receivers work. They are set under {@code /policies/receivers}. */
@Path("/api/v1/receivers")
@Requires(Role.VIEWER)
public class ReceiverResource {
    /** Longer than Alertmanager's usual wait before it notifies. */
    private static final Duration TEST_LASTS = Duration.ofMinutes(2);

    private final Policies policies;
    private final ReceiverStatuses statuses;
    private final Attempts attempts;
    private final Site site;
    private final Audit audit;
    private final Caller caller;
    private final Clock clock;

    ReceiverResource(
            Policies policies,
            ReceiverStatuses statuses,
            Attempts attempts,
            Site site,
            Audit audit,
            Caller caller,
            Clock clock) {
        this.audit = audit;
        this.caller = caller;
        this.policies = policies;
        this.statuses = statuses;
        this.attempts = attempts;
        this.site = site;
        this.clock = clock;
    }

    @GET
    public List<ReceiverStatus> listReceiverStatuses() {
        return statuses.all();
    }

    /** Makes one attempt, outside the outbox, and waits for its outcome. */
    @POST
    @Path("{name}/test")
    @Requires(Role.ADMIN)
    public TestOutcome testReceiver(String name) throws InterruptedException {
        Receiver receiver = policies.catalog().receiver(name);
        if (receiver == null) {
            throw ApiException.notFound("No receiver " + name + " is stored.");
        }
        QuarkusTransaction.requiringNew()
                .run(() -> audit.record(caller.name(), AuditKind.RECEIVER, name, "Sent a test"));
        Instant now = clock.instant();
        Map<String, String> labels = Map.of("alertname", "reprise-test");
        Message message = new Message(
                0,
                "test",
                IncidentStatus.FIRING,
                labels,
                "A test from Reprise",
                List.of("Nothing is wrong. An admin is trying the receiver " + name + "."),
                List.of(new Link("reprise", site.publicUrl())),
                List.of(new Member(labels, Map.of(), now, null, site.publicUrl())),
                0);
        Miss miss = attempts.make(
                receiver, new Parcel(UUID.randomUUID(), name, message, message.members(), now.plus(TEST_LASTS)));
        return new TestOutcome(miss == null, miss == null ? null : miss.words());
    }

    public record TestOutcome(boolean delivered, @Nullable String failure) {}
}
