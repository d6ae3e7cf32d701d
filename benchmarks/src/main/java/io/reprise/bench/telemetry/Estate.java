package io.reprise.bench.telemetry;

import io.reprise.server.traffic.RouteId;

/** The names in a made-up fleet. Each service has ten routes, and every ten services share their targets. */
public final class Estate {
    public static final int ROUTES_EACH = 10;

    private Estate() {}

    public static String service(int service) {
        return "service-" + service;
    }

    public static String target(int service, int route) {
        return "target-" + (service - service % ROUTES_EACH + route);
    }

    public static RouteId route(int service, int route) {
        return new RouteId(service(service), target(service, route));
    }

    /** Writes every route, with the same template. */
    public static String policyFile(int services) {
        StringBuilder file = new StringBuilder(template(1_000)).append("services:\n");
        for (int service = 0; service < services; service++) {
            file.append("  %s:\n    calls:\n".formatted(service(service)));
            for (int route = 0; route < ROUTES_EACH; route++) {
                file.append("      %s: {template: house}\n".formatted(target(service, route)));
            }
        }
        return file.toString();
    }

    /** A file that changes every service's snapshot. */
    public static String template(int timeoutMillis) {
        return "templates:\n  house: {retries: 1, attemptTimeout: %dms}\n".formatted(timeoutMillis);
    }
}
