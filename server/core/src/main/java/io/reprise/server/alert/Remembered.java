package io.reprise.server.alert;

import java.util.List;

/** What was stored when the server last stopped: the open incidents, and the highest ids given out. */
public record Remembered(List<Open> incidents, long lastIncidentId, long lastAlertId) {
    public static final Remembered NOTHING = new Remembered(List.of(), 0, 0);

    /** Its alerts, closed ones too, are oldest first. */
    public record Open(Incident incident, long version, List<Alert> alerts, List<Page> pages) {}
}
