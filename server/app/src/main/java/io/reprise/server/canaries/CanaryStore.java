package io.reprise.server.canaries;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toUnmodifiableSet;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.quarkus.panache.common.Sort;
import io.reprise.server.api.ApiException;
import io.reprise.server.api.Where;
import io.reprise.server.audit.Audit;
import io.reprise.server.audit.AuditKind;
import io.reprise.server.canaries.Canary.CanaryAct;
import io.reprise.server.canary.Assessment;
import io.reprise.server.canary.Verdict;
import io.reprise.server.policy.change.FieldChange;
import io.reprise.server.policy.file.Document;
import io.reprise.server.policy.file.Export;
import io.reprise.server.policy.model.Durations;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.ServiceEntry;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps canaries in the database, and each of their steps in the audit log. */
@ApplicationScoped
@Transactional
class CanaryStore {
    private static final Assessment NOT_YET =
            new Assessment(Verdict.TOO_LITTLE_DATA, "No calls have been compared yet.", List.of());

    private final Audit audit;
    private final ObjectMapper json;

    CanaryStore(Audit audit, ObjectMapper json) {
        this.audit = audit;
        this.json = json;
    }

    Canary create(Change change, CanaryOptions.Terms terms, Set<String> members, String author, Instant now) {
        CanaryRow row = new CanaryRow();
        row.service = change.service();
        row.baseRevision = change.base();
        row.entry = Export.json(change.entry());
        row.changes = json.valueToTree(change.fields()).toString();
        row.members = String.join("\n", members);
        row.sharePercent = terms.percent();
        row.periodMillis = terms.period().toMillis();
        row.autoRollback = terms.autoRollback();
        row.promoteAt = terms.promoteAfter() == null ? null : now.plus(terms.promoteAfter());
        row.startedBy = author;
        row.startedAt = now;
        row.comment = terms.comment();
        row.state = CanaryState.RUNNING;
        row.persist();
        audit.record(
                author,
                AuditKind.CANARY,
                row.service,
                "Started canary " + row.id + " on " + members.size() + " of its agents, changing "
                        + change.fields().stream().map(FieldChange::field).collect(joining(", "))
                        + because(row.comment));
        return toCanary(row);
    }

    Set<String> members(long id) {
        return row(id).members.lines().collect(toUnmodifiableSet());
    }

    void setMembers(long id, Set<String> members) {
        row(id).members = String.join("\n", members);
    }

    Canary end(long id, CanaryState state, CanaryAct act, @Nullable Long revision, Assessment assessment) {
        CanaryRow row = row(id);
        row.state = state;
        row.members = "";
        row.endedBy = act.author();
        row.endedAt = act.time();
        row.endReason = act.reason();
        row.revision = revision;
        row.assessment = json.valueToTree(assessment).toString();
        String verb = state == CanaryState.PROMOTED
                ? "Promoted"
                : state == CanaryState.ROLLED_BACK ? "Rolled back" : "Superseded";
        audit.record(
                act.author(), AuditKind.CANARY, row.service, verb + " canary " + id + because(act.reason()), revision);
        return toCanary(row);
    }

    Canary get(long id) {
        return toCanary(row(id));
    }

    /** Newest first. */
    List<Canary> list(Where where, int limit) {
        return CanaryRow.<CanaryRow>find(where.query(), Sort.descending("id"), where.values())
                .page(0, limit)
                .list()
                .stream()
                .map(this::toCanary)
                .toList();
    }

    private static String because(String reason) {
        return reason.isEmpty() ? "" : ": " + reason;
    }

    private static CanaryRow row(long id) {
        return CanaryRow.<CanaryRow>findByIdOptional(id)
                .orElseThrow(() -> ApiException.notFound("There is no canary " + id + "."));
    }

    private Canary toCanary(CanaryRow row) {
        Document entry = Document.ofEntry(new EntryId(Kind.SERVICE, row.service), row.entry.getBytes(UTF_8));
        return new Canary(
                row.id,
                row.service,
                row.state,
                row.baseRevision,
                (ServiceEntry) requireNonNull(entry.edits().get(0).entry()),
                List.of(read(row.changes, FieldChange[].class)),
                row.sharePercent,
                Durations.format(Duration.ofMillis(row.periodMillis)),
                row.autoRollback,
                row.promoteAt,
                new CanaryAct(row.startedBy, row.startedAt, row.comment),
                row.endedAt == null
                        ? null
                        : new CanaryAct(requireNonNull(row.endedBy), row.endedAt, requireNonNull(row.endReason)),
                row.revision,
                null,
                row.assessment == null ? NOT_YET : read(row.assessment, Assessment.class));
    }

    private <T> T read(String text, Class<T> type) {
        try {
            return json.readValue(text, type);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
