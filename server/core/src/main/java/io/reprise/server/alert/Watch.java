package io.reprise.server.alert;

import io.reprise.server.policy.model.RuleKind;
import io.reprise.telemetry.Counts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One rule over all its subjects. Only those that are pending, are open or have new hits are evaluated. */
final class Watch {
    private final Routes routes;
    private final Map<Subject, Track> tracks = new HashMap<>();
    private final List<Track> toEvaluate = new ArrayList<>();
    private Rule rule;

    Watch(Rule rule, Routes routes) {
        this.rule = rule;
        this.routes = routes;
    }

    Rule rule() {
        return rule;
    }

    /** Counts traffic, for a kind that watches it. */
    void count(Routes.Route route, long at, Counts counts) {
        boolean byCause = rule.kind() == RuleKind.FREQUENT_CAUSE;
        Map<String, Long> causes = byCause ? Measures.causes(rule.causes(), counts) : Map.of();
        long hits = byCause ? Measures.sum(causes) : Measures.hits(rule.kind(), counts);
        Track track = add(route.subject(), at, hits, Measures.total(rule.kind(), counts), causes);
        if (track != null) {
            track.measureAgainst(route.baseline());
        }
    }

    /**
     * Counts one look at a kind that is true or false.
     *
     * @param found the subjects of which it is true, each with why
     * @param known whether it is false of another subject, and not merely unknown
     */
    void look(long now, Map<Subject, String> found, Predicate<Subject> known) {
        found.forEach((subject, why) -> {
            Track track = add(subject, now, 1, 1, Map.of());
            if (track != null) {
                track.explain(why);
            }
        });
        for (Track track : tracks.values()) {
            if (!track.isIdle() && !found.containsKey(track.subject) && known.test(track.subject)) {
                track.count(rule, now, 0, 1, Map.of());
            }
        }
    }

    void restore(Alert alert, long now) {
        Track track = tracks.computeIfAbsent(alert.subject(), Track::new);
        track.restore(alert, now);
        list(track);
    }

    void evaluate(long now, Consumer<Transition> changed) {
        for (Track track : toEvaluate) {
            Transition transition = track.step(rule, now);
            if (transition != null) {
                changed.accept(transition);
            }
            if (rule.kind().isShare() && track.freezesBaselines(now)) {
                routes.freeze(track.subject.service(), now);
            }
            track.listed = !track.isIdle();
        }
        toEvaluate.removeIf(track -> !track.listed);
    }

    boolean suspects(Subject subject, long now) {
        Track track = tracks.get(subject);
        return track != null && rule.kind().isShare() && track.isSuspect(rule, now);
    }

    /** Takes a rule's new values, or null once it is gone, and closes the alerts that it no longer covers. */
    void follow(@Nullable Rule next, Consumer<Transition> changed) {
        boolean countsTheSame =
                next != null && next.kind() == rule.kind() && next.causes().equals(rule.causes());
        tracks.values().removeIf(track -> {
            boolean kept = next != null && countsTheSame && next.scope().includes(track.subject);
            if (!kept && track.isOpen()) {
                changed.accept(track.disable(rule));
            }
            return !kept;
        });
        toEvaluate.removeIf(track -> !tracks.containsKey(track.subject));
        rule = next == null ? rule : next;
    }

    void forgetIdle(long now) {
        tracks.values().removeIf(track -> !track.listed && track.isForgettable(rule, now));
    }

    private @Nullable Track add(Subject subject, long at, long hits, long total, Map<String, Long> causes) {
        if (hits == 0 && total == 0) {
            return null;
        }
        Track track = tracks.get(subject);
        if (track == null) {
            // Only a ratio needs to know of the calls before the first hit.
            if ((hits == 0 && !rule.kind().isShare()) || !rule.scope().includes(subject)) {
                return null;
            }
            track = new Track(subject);
            tracks.put(subject, track);
        }
        track.count(rule, at, hits, total, causes);
        if (hits > 0) {
            list(track);
        }
        return track;
    }

    private void list(Track track) {
        if (!track.listed) {
            track.listed = true;
            toEvaluate.add(track);
        }
    }
}
