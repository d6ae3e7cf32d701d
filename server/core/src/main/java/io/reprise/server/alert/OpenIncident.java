package io.reprise.server.alert;

import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An incident that has not ended: its alerts, and who is owed word of it. */
final class OpenIncident {
    /** How long other rules' alerts may keep a receiver waiting for its resolution, and so deaf to a relapse. */
    private static final Duration LINGER = Duration.ofMinutes(1);

    private static final int MOST_PAGED_ALERTS = 20;
    private static final int MOST_CHANGES = 5;

    final long id;
    private final Instant startedAt;
    private String failing;

    /** The latest under each key. */
    private final Map<Alert.Key, Alert> alerts = new LinkedHashMap<>();

    private final Set<RecentChange> changes = new TreeSet<>(
            Comparator.comparingLong(RecentChange::revision).reversed().thenComparing(RecentChange::entry));
    private final List<Page> pages = new ArrayList<>();
    private final Set<String> notified = new TreeSet<>();
    private final Map<Long, Alert> unreportedAlerts = new LinkedHashMap<>();
    private final List<Long> unreportedMerges = new ArrayList<>();
    private @Nullable Incident reported;
    private long version;

    OpenIncident(long id, String failing, Instant startedAt) {
        this.id = id;
        this.failing = failing;
        this.startedAt = startedAt;
    }

    OpenIncident(Remembered.Open stored) {
        this(
                stored.incident().id(),
                stored.incident().failing(),
                stored.incident().startedAt());
        stored.alerts().forEach(alert -> alerts.put(alert.key(), alert));
        changes.addAll(stored.incident().changes());
        notified.addAll(stored.incident().notified());
        pages.addAll(stored.pages());
        reported = stored.incident();
        version = stored.version();
    }

    String failing() {
        return failing;
    }

    Instant startedAt() {
        return startedAt;
    }

    Collection<Alert> alerts() {
        return alerts.values();
    }

    Stream<Alert> openAlerts() {
        return alerts.values().stream().filter(alert -> alert.state().isOpen());
    }

    boolean isOutage() {
        return alerts.values().iterator().next().kind().signalsOutage();
    }

    boolean hasNews() {
        return !unreportedAlerts.isEmpty() || !unreportedMerges.isEmpty();
    }

    void put(Alert alert) {
        Alert own = alert.in(id);
        alerts.put(own.key(), own);
        unreportedAlerts.put(own.id(), own);
    }

    void change(Alert.Key key, AlertState state, Instant now) {
        put(Objects.requireNonNull(alerts.get(key)).become(state, now));
    }

    void note(List<RecentChange> more) {
        changes.addAll(more);
    }

    void blame(String deeper) {
        failing = deeper;
    }

    /** Whoever was told of the other is not told again, and gets its resolution when this one ends. */
    void absorb(OpenIncident other) {
        other.alerts.forEach((key, alert) ->
                alerts.merge(key, alert.in(id), (one, another) -> one.id() > another.id() ? one : another));
        other.unreportedAlerts.forEach((alertId, alert) -> unreportedAlerts.put(alertId, alert.in(id)));
        unreportedMerges.addAll(other.unreportedMerges);
        unreportedMerges.add(other.id);
        changes.addAll(other.changes);
        pages.addAll(other.pages);
        notified.addAll(other.notified);
    }

    /** Settles who is to be told what, and returns null if nothing has changed since the last time. */
    @Nullable
    Update review(Function<String, List<String>> receiversOfRule, List<Mute> mutes, Instant now) {
        List<Alert> ranked = alerts.values().stream().sorted(mostTellingFirst()).toList();
        List<Alert> open =
                ranked.stream().filter(alert -> alert.state().isOpen()).toList();
        List<Alert> audible = audible(open, mutes);

        List<Page> toResolve = pages.stream()
                .filter(page -> open.isEmpty() || isOverFor(page.receiver(), receiversOfRule, now))
                .toList();
        pages.removeAll(toResolve);
        Set<String> untold = new TreeSet<>();
        audible.forEach(alert -> untold.addAll(receiversOfRule.apply(alert.rule())));
        pages.forEach(page -> untold.remove(page.receiver()));
        List<Page> toFire = untold.stream()
                .map(receiver -> new Page(
                        receiver,
                        id,
                        failing,
                        open.stream().limit(MOST_PAGED_ALERTS).toList(),
                        Math.max(0, open.size() - MOST_PAGED_ALERTS)))
                .toList();
        pages.addAll(toFire);
        notified.addAll(untold);

        boolean silenced = open.isEmpty() ? reported != null && reported.silenced() : audible.isEmpty();
        Incident incident = describe(ranked, state(open, now), silenced, now);
        if (!hasNews() && incident.equals(reported) && toFire.isEmpty() && toResolve.isEmpty()) {
            return null;
        }
        Update update = new Update(
                incident,
                ++version,
                List.copyOf(unreportedAlerts.values()),
                List.copyOf(unreportedMerges),
                List.copyOf(pages),
                toFire,
                toResolve);
        unreportedAlerts.clear();
        unreportedMerges.clear();
        reported = incident;
        return update;
    }

    private Comparator<Alert> mostTellingFirst() {
        return Comparator.comparing((Alert alert) -> !alert.failing().equals(failing))
                .thenComparing(Alert::kind)
                .thenComparingLong(Alert::id);
    }

    /** Silencing every route into the failing service silences the tiers above it too, which only echo them. */
    private List<Alert> audible(List<Alert> open, List<Mute> mutes) {
        if (mutes.isEmpty()) {
            return open;
        }
        List<Subject> roots = alerts.values().stream()
                .filter(alert -> alert.kind().signalsOutage() && alert.failing().equals(failing))
                .map(Alert::subject)
                .filter(subject -> subject.route() != null)
                .distinct()
                .toList();
        Map<String, Boolean> mutedAtRoot = new HashMap<>();
        return open.stream()
                .filter(alert -> !isMuted(alert.rule(), alert.subject(), mutes))
                .filter(alert -> roots.isEmpty()
                        || !mutedAtRoot.computeIfAbsent(
                                alert.rule(), rule -> roots.stream().allMatch(root -> isMuted(rule, root, mutes))))
                .toList();
    }

    private static boolean isMuted(String rule, Subject subject, List<Mute> mutes) {
        return mutes.stream().anyMatch(mute -> mute.covers(rule, subject));
    }

    private boolean isOverFor(String receiver, Function<String, List<String>> receiversOfRule, Instant now) {
        List<Alert> own = alerts.values().stream()
                .filter(alert -> receiversOfRule.apply(alert.rule()).contains(receiver))
                .toList();
        return !own.isEmpty()
                && own.stream()
                        .allMatch(alert -> alert.state() == AlertState.RESOLVED
                                && !now.isBefore(
                                        Objects.requireNonNull(alert.endedAt()).plus(LINGER)));
    }

    /** It has recovered only if the alerts that closed last all did. */
    private AlertState state(List<Alert> open, Instant now) {
        if (!open.isEmpty()) {
            return open.stream().anyMatch(alert -> alert.state() == AlertState.FIRING)
                    ? AlertState.FIRING
                    : AlertState.NO_DATA;
        }
        return alerts.values().stream()
                .filter(alert -> now.equals(alert.endedAt()))
                .map(Alert::state)
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    private Incident describe(List<Alert> ranked, AlertState state, boolean silenced, Instant now) {
        List<String> affected = ranked.stream()
                .flatMap(alert -> Stream.concat(Stream.of(alert.failing()), Stream.ofNullable(alert.caller())))
                .filter(service -> !service.equals(failing))
                .distinct()
                .toList();
        Map<String, Long> causes = new HashMap<>();
        ranked.stream()
                .filter(alert -> alert.failing().equals(failing))
                .collect(toMap(Alert::subject, Alert::causes, (first, later) -> first))
                .values()
                .forEach(ofRoute -> ofRoute.forEach(cause -> causes.merge(cause.name(), cause.attempts(), Long::sum)));
        return new Incident(
                id,
                summary(ranked, affected),
                failing,
                state,
                startedAt,
                state.isOpen() ? null : now,
                affected,
                ranked.stream().map(Alert::rule).distinct().toList(),
                Cause.top(causes),
                changes.stream().limit(MOST_CHANGES).toList(),
                silenced,
                List.copyOf(notified));
    }

    private String summary(List<Alert> ranked, List<String> affected) {
        String lead = ranked.get(0).summary();
        if (!isOutage()) {
            return ranked.size() == 1 ? lead : lead + " (and " + (ranked.size() - 1) + " more)";
        }
        return affected.size() <= 1 ? lead : failing + " is failing, which affects " + Wording.list(affected, 3);
    }
}
