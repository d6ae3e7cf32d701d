package io.reprise.server.policy.lint;

import io.reprise.server.traffic.RouteId;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gathers what the checks find by its cause, so that a template used a thousand times is reported once. */
final class Causes {
    private static final int MOST_EXAMPLES = 5;

    private final Map<Cause, Reached> causes = new LinkedHashMap<>();

    /** Blames something written, or with a null field the built-in values. Only a cause's first subject is worded. */
    void blame(FindingCode code, @Nullable String field, Subject subject, Supplier<Wording> wording) {
        add(new Cause(code, field, null), subject, wording);
    }

    /** Reports something seen. Subjects with the same {@code about} make one finding. */
    void report(FindingCode code, Object about, Subject subject, Supplier<Wording> wording) {
        add(new Cause(code, null, about), subject, wording);
    }

    private void add(Cause cause, Subject subject, Supplier<Wording> wording) {
        causes.computeIfAbsent(cause, first -> new Reached(subject, wording.get()))
                .add(subject);
    }

    /** The most severe first, then the furthest reaching. */
    List<Finding> findings() {
        return causes.entrySet().stream()
                .map(each -> each.getValue().toFinding(each.getKey()))
                .sorted(Comparator.comparing(Finding::severity)
                        .thenComparing(Finding::routes, Comparator.reverseOrder()))
                .toList();
    }

    private record Cause(
            FindingCode code,
            @Nullable String field,
            @Nullable Object about) {}

    private static final class Reached {
        private final Subject first;
        private final Wording wording;
        private final Set<RouteId> routes = new LinkedHashSet<>();
        private boolean oneCaller = true;
        private boolean oneTarget = true;
        private boolean oneOperation = true;

        Reached(Subject first, Wording wording) {
            this.first = first;
            this.wording = wording;
        }

        void add(Subject subject) {
            routes.add(subject.route());
            oneCaller &= subject.route().caller().equals(first.route().caller());
            oneTarget &= subject.route().target().equals(first.route().target());
            oneOperation &= Objects.equals(subject.operation(), first.operation());
        }

        Finding toFinding(Cause cause) {
            return new Finding(
                    cause.code(),
                    cause.code().severity(),
                    oneCaller ? first.route().caller() : null,
                    oneTarget ? first.route().target() : null,
                    oneOperation ? first.operation() : null,
                    cause.field(),
                    wording.message(),
                    wording.evidence(),
                    wording.fix(),
                    routes.size(),
                    routes.stream().limit(MOST_EXAMPLES).toList());
        }
    }
}
