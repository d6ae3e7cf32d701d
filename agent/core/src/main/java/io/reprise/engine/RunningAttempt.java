package io.reprise.engine;

import io.reprise.call.Attempt;
import io.reprise.chain.Hints;
import io.reprise.chain.Marks;
import io.reprise.chain.Scope;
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

    /** What calls nested in the attempt are made on behalf of. */
    final Scope scope;

    private final Call<?> call;
    private final int number;
    private volatile Hints hints = Hints.NONE;

    RunningAttempt(Call<?> call, Binding binding, int number, long start, long deadline, Scope scope) {
        this.call = call;
        this.binding = binding;
        this.number = number;
        this.start = start;
        this.deadline = deadline;
        this.scope = scope;
    }

    @Override
    public int number() {
        return number;
    }

    @Override
    public Optional<Duration> timeLeft() {
        return timeLeft(deadline, call.time);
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
        return call.keyed;
    }

    @Override
    public void writeMarks(BiConsumer<String, String> setHeader) {
        if (usesMarks()) {
            if (number > 1 || call.isRetryAbove()) {
                setHeader.accept(Marks.RETRY, Marks.SET);
            }
            timeLeft().ifPresent(left -> setHeader.accept(Marks.TIMEOUT_MS, Long.toString(left.toMillis())));
        }
    }

    @Override
    public void readMarks(Function<String, @Nullable String> header) {
        hints = Hints.read(header, !binding.external && !binding.background, call.time.now());
    }

    /** Until its policy is known a target may be external, and those are sent no marks. */
    private boolean usesMarks() {
        return binding.known && binding.enforced && !binding.external && !binding.background;
    }

    Hints hints() {
        return hints;
    }
}
