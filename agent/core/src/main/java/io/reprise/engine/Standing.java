package io.reprise.engine;

import io.reprise.decision.Circumstances;
import io.reprise.decision.Failure;
import io.reprise.decision.Reason;
import io.reprise.time.Timekeeper;
import org.jspecify.annotations.Nullable;

/** A call as the retry decision sees it, at one reading of the clock. */
record Standing(Call<?> call, Binding binding, long now) implements Circumstances {
    @Override
    public long elapsedNanos() {
        return now - call.start;
    }

    @Override
    public long nanosLeft() {
        long deadline = Math.min(binding.callDeadline(call.start), call.upstream.deadline());
        return deadline == Timekeeper.NEVER ? deadline : deadline - now - Upstream.DEADLINE_SLACK_NANOS;
    }

    @Override
    public boolean isRepeatable() {
        return call.repeatability.holdsUnder(binding);
    }

    @Override
    public boolean isBackground() {
        return binding.background;
    }

    @Override
    public boolean isRetryAbove() {
        return call.upstream.isRetry();
    }

    @Override
    public @Nullable Reason askForRetry(Failure failure) {
        return binding.lane.askForRetry(binding, failure);
    }
}
