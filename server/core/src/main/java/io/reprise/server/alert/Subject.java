package io.reprise.server.alert;

import static java.util.Objects.requireNonNull;

import io.reprise.server.traffic.RouteId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What an alert is about: a route, a target alone, a service (as a caller with no target), or a route's waiver. */
public record Subject(
        @Nullable String caller,
        @Nullable String target,
        @Nullable String waiver) {

    static Subject of(RouteId route) {
        return new Subject(route.caller(), route.target(), null);
    }

    static Subject ofTarget(String target) {
        return new Subject(null, target, null);
    }

    static Subject ofService(String service) {
        return new Subject(service, null, null);
    }

    public @Nullable RouteId route() {
        return caller == null || target == null ? null : new RouteId(caller, target);
    }

    /** Its target, or else the service itself. */
    public String service() {
        return target != null ? target : requireNonNull(caller);
    }

    /** Spread as a route's is. */
    @Override
    public int hashCode() {
        return new RouteId(String.valueOf(caller), String.valueOf(target)).hashCode() + Objects.hashCode(waiver);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Subject that
                && Objects.equals(caller, that.caller)
                && Objects.equals(target, that.target)
                && Objects.equals(waiver, that.waiver);
    }

    @Override
    public String toString() {
        RouteId route = route();
        return route == null ? service() : route.toString();
    }
}
