package io.reprise.server.alert;

import static java.util.Objects.requireNonNullElse;

import io.reprise.server.policy.model.AlertRule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which subjects a rule applies to. */
final class Scope {
    private final List<String> callers;
    private final List<String> targets;
    private final List<List<String>> except;

    Scope(AlertRule rule) {
        callers = requireNonNullElse(rule.callers(), requireNonNullElse(rule.services(), List.of()));
        targets = requireNonNullElse(rule.targets(), List.of());
        except = requireNonNullElse(rule.except(), List.<String>of()).stream()
                .map(item -> List.of(item.split("\\s*>\\s*", -1)))
                .toList();
    }

    boolean includes(Subject subject) {
        return admits(callers, subject.caller()) && admits(targets, subject.target()) && !isExcepted(subject);
    }

    /** The callers or services that it names in full. */
    List<String> named() {
        return callers.stream().filter(name -> !name.endsWith("*")).toList();
    }

    private boolean isExcepted(Subject subject) {
        for (List<String> sides : except) {
            boolean caller = matches(sides.get(0), subject.caller());
            boolean target = matches(sides.get(sides.size() - 1), subject.target());
            if (sides.size() == 1 ? caller || target : caller && target) {
                return true;
            }
        }
        return false;
    }

    private static boolean admits(List<String> patterns, @Nullable String name) {
        return patterns.isEmpty() || patterns.stream().anyMatch(pattern -> matches(pattern, name));
    }

    static boolean matches(String pattern, @Nullable String name) {
        return name != null
                && (pattern.endsWith("*")
                        ? name.regionMatches(0, pattern, 0, pattern.length() - 1)
                        : name.equals(pattern));
    }
}
