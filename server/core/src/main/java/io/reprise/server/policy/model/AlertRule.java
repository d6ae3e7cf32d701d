package io.reprise.server.policy.model;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The written fields of an alert rule. {@link RuleField} explains them, and {@link RuleKind} has their defaults. */
public record AlertRule(
        @Nullable RuleKind kind,
        @Nullable Boolean enabled,
        @Nullable List<String> receivers,
        @Nullable List<String> callers,
        @Nullable List<String> targets,
        @Nullable List<String> services,
        @Nullable List<String> except,
        @Nullable List<String> causes,
        @Nullable Double threshold,
        @Nullable Double baselineFactor,
        @Nullable Integer minCount,
        @Nullable Duration window,
        @Nullable Duration notice,
        @Nullable Duration pendingFor,
        @Nullable Duration resolveAfter)
        implements Entry {
    public static final AlertRule EMPTY =
            new AlertRule(null, null, null, null, null, null, null, null, null, null, null, null, null, null, null);

    /** There is one for each kind, under its name, whether or not an entry is stored there. */
    public static final Map<String, AlertRule> BUILT_IN =
            Arrays.stream(RuleKind.values()).collect(Collectors.toUnmodifiableMap(Words::of, kind -> EMPTY));

    public AlertRule {
        // An empty list of receivers is kept: it stops failure-rate from taking those of retry-spike.
        receivers = sorted(receivers);
        callers = Canonical.unless(List.of(), sorted(callers));
        targets = Canonical.unless(List.of(), sorted(targets));
        services = Canonical.unless(List.of(), sorted(services));
        except = Canonical.unless(List.of(), sorted(except));
        causes = Canonical.unless(List.of(), sorted(causes));
    }

    private static @Nullable List<String> sorted(@Nullable List<String> names) {
        return names == null ? null : names.stream().distinct().sorted().toList();
    }

    /** The kind that the rule has under a name; null if it is not built in and does not say. */
    public @Nullable RuleKind kindAs(String name) {
        return Arrays.stream(RuleKind.values())
                .filter(builtIn -> Words.of(builtIn).equals(name))
                .findAny()
                .orElse(kind);
    }

    /** With a kind's defaults filled in. What does not apply to the kind stays null. */
    public AlertRule filledIn(RuleKind as, List<String> defaultReceivers) {
        AlertRule defaults = as.defaults();
        return new AlertRule(
                as,
                or(enabled, true),
                or(receivers, defaultReceivers),
                callers,
                targets,
                services,
                except,
                causes,
                or(threshold, defaults.threshold),
                or(baselineFactor, defaults.baselineFactor),
                or(minCount, defaults.minCount),
                or(window, defaults.window),
                or(notice, defaults.notice),
                or(pendingFor, defaults.pendingFor),
                or(resolveAfter, defaults.resolveAfter));
    }

    private static <T> @Nullable T or(@Nullable T written, @Nullable T otherwise) {
        return written != null ? written : otherwise;
    }
}
