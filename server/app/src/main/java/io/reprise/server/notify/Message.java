package io.reprise.server.notify;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What there is to say of an incident, for any type of receiver. All of its text is plain.
 *
 * @param key messages that share it reach a receiver in order; at most 1,000 characters
 * @param lines what is failing, who is affected, the top causes and any recent policy change
 * @param members at least one
 * @param omittedMembers how many more there were
 */
public record Message(
        long incidentId,
        String key,
        IncidentStatus status,
        Map<String, String> groupLabels,
        String title,
        List<String> lines,
        List<Link> links,
        List<Member> members,
        int omittedMembers) {

    /** For a subject or a heading. */
    String headline() {
        return "[" + status + "] " + title;
    }

    public enum IncidentStatus {
        FIRING,
        RESOLVED
    }

    /** Its name is one lower-case word, such as {@code chart}. */
    public record Link(String name, String url) {
        String label() {
            return name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
        }
    }

    /**
     * One alert of the incident.
     *
     * @param labels its identity, {@code alertname} included
     * @param endsAt null while it is open
     */
    public record Member(
            Map<String, String> labels,
            Map<String, String> annotations,
            Instant startsAt,
            @Nullable Instant endsAt,
            String url) {}
}
