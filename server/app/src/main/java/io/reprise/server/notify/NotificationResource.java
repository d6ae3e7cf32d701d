package io.reprise.server.notify;

import static java.util.Objects.requireNonNullElse;

import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.api.ApiException;
import io.reprise.server.notify.Notification.DeliveryState;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/notifications")
@Requires(Role.VIEWER)
public class NotificationResource {
    private static final int LONGEST_PAGE = 1_000;

    private final OutboxStore store;

    NotificationResource(OutboxStore store) {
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
}
