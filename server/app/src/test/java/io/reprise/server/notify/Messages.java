package io.reprise.server.notify;

import io.reprise.server.notify.Message.IncidentStatus;
import io.reprise.server.notify.Message.Link;
import io.reprise.server.notify.Message.Member;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Messages about callers of stock, timed by the real clock since real receivers judge them by theirs. */
final class Messages {
    private Messages() {}

    static Message firing(long incident, String... callers) {
        return of(incident, IncidentStatus.FIRING, "stock is failing", callers);
    }

    static Message resolved(long incident, String... callers) {
        return of(incident, IncidentStatus.RESOLVED, "stock has recovered", callers);
    }

    static Message of(long incident, IncidentStatus status, String text, String... callers) {
        Instant now = Instant.now();
        List<Member> members = Arrays.stream(callers)
                .map(caller -> new Member(
                        Map.of("alertname", "retry-spike", "caller", caller, "target", "stock"),
                        Map.of(),
                        now.minusSeconds(60),
                        status == IncidentStatus.FIRING ? null : now,
                        "http://reprise.invalid/#/route"))
                .toList();
        return new Message(
                incident,
                "stock",
                status,
                Map.of("target", "stock"),
                text,
                List.of(text, "Top cause: 503"),
                List.of(new Link("chart", "http://reprise.invalid/#/route?caller=a&target=stock")),
                members,
                0);
    }
}
