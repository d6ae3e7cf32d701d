package io.reprise.engine;

import io.reprise.call.Attempt;
import io.reprise.call.AttemptWork;
import io.reprise.chain.Hints;
import io.reprise.chain.Marks;
import io.reprise.chain.Scope;
import io.reprise.chain.ThreadScopes;
import io.reprise.decision.Failure;
import io.reprise.time.Timekeeper;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An attempt, as its work and its call see it. */
final class RunningAttempt implements Attempt {
    private static final long MILLISECOND = 1_000_000;

    final Binding binding;
    final long start;
    final long deadline;

    /** From the breaker. */
    final int permit;

    long failedAt;

    private final Call<?> call;
    private final int number;

    /** What calls nested in the attempt are made on behalf of. A first attempt has one only if something asks. */
    private @Nullable Scope scope;

    private volatile @Nullable Hints hints;

    RunningAttempt(Call<?> call, Binding binding, int number, long start, int permit) {
        this.call = call;
        this.binding = binding;
        this.number = number;
        this.start = start;
        this.permit = permit;
        deadline = Math.min(binding.attemptDeadline(call.start, start), call.upstream.deadline());
    }

    /** Runs the work in this attempt's scope. */
    <R extends @Nullable Object, E extends Exception> R run(AttemptWork<R, E> work, ThreadScopes scopes) throws E {
        boolean retry = number > 1 || call.upstream.isRetry();
        if (!retry && !binding.background) {
            scopes.enterFirstAttempt(deadline);
            try {
                return work.run(this);
            } finally {
                scope = scopes.leaveFirstAttempt();
            }
        }
        scope = new Scope(call.upstream.caller(), retry && !binding.background, deadline);
        Scope previous = scopes.swap(scope);
        try {
            return work.run(this);
        } finally {
            scopes.swap(previous);
        }
    }

    /** For an attempt whose work has been run already. */
    void ranIn(@Nullable Scope made) {
        scope = made;
    }

    void endScope() {
        if (scope != null) {
            scope.end();
        }
    }

    boolean isSpent() {
        return scope != null && scope.isSpent();
    }

    @Override
    public int number() {
        return number;
    }

    @Override
    public Optional<Duration> timeLeft() {
        return timeLeft(deadline, call.time());
    }

    static Optional<Duration> timeLeft(long deadline, Timekeeper time) {
        return deadline == Timekeeper.NEVER
                ? Optional.empty()
                : Optional.of(Duration.ofNanos(Math.max(MILLISECOND, deadline - time.nanos())));
    }

    @Override
    public String idempotencyKey() {
        return call.key();
    }

    @Override
    public boolean isKeyed() {
        return call.repeatability == Repeatability.KEYED;
    }

    @Override
    public void writeMarks(BiConsumer<String, String> setHeader) {
        if (usesMarks()) {
            if (number > 1 || call.upstream.isRetry()) {
                setHeader.accept(Marks.RETRY, Marks.SET);
            }
            timeLeft().ifPresent(left -> setHeader.accept(Marks.TIMEOUT_MS, Long.toString(left.toMillis())));
        }
    }

    @Override
    public void readMarks(Function<String, @Nullable String> header) {
        hints = Hints.read(
                header, !binding.external && !binding.background, call.time().now());
    }

    /** Until its policy is known a target may be external, and those are sent no marks. */
    private boolean usesMarks() {
        return binding.known && binding.enforced && !binding.external && !binding.background;
    }

    void addHintsTo(Failure failure) {
        Hints read = hints;
        if (read != null) {
            read.addTo(failure);
        }
    }
}
