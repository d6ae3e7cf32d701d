package io.reprise.server.notify;

import static java.util.Objects.requireNonNullElse;

import io.reprise.server.access.Caller;
import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.api.ApiException;
import io.reprise.server.audit.Audit;
import io.reprise.server.audit.AuditKind;
import io.reprise.server.notify.Notification.DeliveryState;
import io.reprise.server.policy.model.Words;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Clock;
import java.util.List;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/notifications")
@Requires(Role.VIEWER)
public class NotificationResource {
    private static final int LONGEST_PAGE = 1_000;

    private final OutboxStore store;
    private final Audit audit;
    private final Caller caller;
    private final Clock clock;

    NotificationResource(OutboxStore store, Audit audit, Caller caller, Clock clock) {
        this.audit = audit;
        this.caller = caller;
        this.clock = clock;
        this.store = store;
    }

    /** Newest first. {@code before} takes the last id of the page before. */
    @GET
    public List<Notification> listNotifications(
            @RestQuery @Nullable DeliveryState state,
            @RestQuery @Nullable Long incident,
            @RestQuery @Nullable Long before,
            @RestQuery @DefaultValue("100") int limit) {
        return store.list(
                state,
                incident,
                requireNonNullElse(before, Long.MAX_VALUE),
                ApiException.requireBetween("limit", limit, 1, LONGEST_PAGE));
    }

    /** Puts a failed notification back in the outbox, with all its retries ahead of it. */
    @POST
    @Path("{id}/resend")
    @Requires(Role.ADMIN)
    public Notification resendNotification(long id) {
        return store.update(id, row -> {
                    if (row.state != DeliveryState.FAILED) {
                        throw new ApiException(
                                409,
                                "not-failed",
                                "Only a failed notification can be sent again; this one is " + Words.of(row.state)
                                        + ".");
                    }
                    if (store.isSuperseded(row)) {
                        throw new ApiException(
                                409,
                                "superseded",
                                "The receiver has later word of this incident, which this notification would undo.");
                    }
                    row.queue(clock.instant());
                    audit.record(caller.name(), AuditKind.RECEIVER, row.receiver, "Sent notification " + id + " again");
                })
                .orElseThrow(() -> ApiException.notFound("There is no notification " + id + "."));
    }
}
