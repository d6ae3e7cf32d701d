package io.reprise.server.policy.resolve;

import io.reprise.policy.Policy;
import io.reprise.server.policy.model.Waiver;
import io.reprise.snapshot.Rule;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The policy of one route or operation, and how it came about. */
public final class Resolution {
    private final Merge merge;
    private final Ceiling ceiling;
    private final Map<String, Waiver> waivers;

    Resolution(Merge merge, Ceiling ceiling, Map<String, Waiver> waivers) {
        this.merge = merge;
        this.ceiling = ceiling;
        this.waivers = waivers;
    }

    public Ceiling ceiling() {
        return ceiling;
    }

    /** The waivers that cover it, by name, expired ones included. */
    public Map<String, Waiver> waivers() {
        return waivers;
    }

    /** The most retries it may have at a moment, waivers included. */
    public int allowed(Instant now) {
        return waivers.values().stream()
                .filter(waiver -> now.isBefore(waiver.expires()))
                .mapToInt(Waiver::retries)
                .reduce(ceiling.retries(), Math::max);
    }

    /** The same at any time: agents apply each waiver's expiry themselves. */
    public Rule rule() {
        Policy wanted = merge.policy();
        boolean modeWritten = merge.source(Field.MODE).level() != Level.BUILT_IN;
        if (wanted.retries() <= ceiling.retries()) {
            return new Rule(wanted, List.of(), modeWritten);
        }
        return new Rule(
                wanted.toBuilder().retries(ceiling.retries()).build(),
                waivers.values().stream()
                        .filter(waiver -> waiver.retries() > ceiling.retries())
                        .map(waiver -> new Rule.Waived(Math.min(wanted.retries(), waiver.retries()), waiver.expires()))
                        .toList(),
                modeWritten);
    }

    /** Where a value comes from, given its dotted path, such as {@code backoff.base}. */
    public Source sourceOf(String path) {
        Step step = merge.source(Field.at(path));
        return new Source(step.level(), step.owner(), step.template());
    }

    /** The retries that were asked for, before any ceiling. */
    public int retriesWanted() {
        return merge.written(Field.RETRIES);
    }

    /**
     * A level that supplied a value.
     *
     * @param owner the layer, service, route or operation that the level belongs to
     * @param template the template named there, if the value is the template's
     */
    public record Source(
            Level level, String owner, @Nullable String template) {}

    Merge merge() {
        return merge;
    }
}
