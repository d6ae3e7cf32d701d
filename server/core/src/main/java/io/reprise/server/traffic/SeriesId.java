package io.reprise.server.traffic;

import io.reprise.telemetry.Sample;

/**
 * Names one operation of a route. What is counted of a service itself is kept alike, under a route to no target.
 *
 * @param operation empty for calls that name none
 */
public record SeriesId(RouteId route, String operation) {
    /** The requests that a service received: see {@link Sample#INBOUND}. */
    public static SeriesId inbound(String service) {
        return own(service, "");
    }

    /** Its calls are the seconds in which some agent of the service was in touch. */
    public static SeriesId heard(String service) {
        return own(service, "heard");
    }

    /** Its calls are the reports of the service's agents that were never counted. */
    public static SeriesId dropped(String service) {
        return own(service, "dropped");
    }

    private static SeriesId own(String service, String what) {
        return new SeriesId(new RouteId(service, Sample.INBOUND), what);
    }

    /** Whether it counts calls to a target, and not something about the caller itself. */
    public boolean hasTarget() {
        return !route.target().equals(Sample.INBOUND);
    }
}
