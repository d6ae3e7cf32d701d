package io.reprise.engine;

import io.reprise.call.Attempt;
import io.reprise.chain.Chain;
import io.reprise.chain.Scope;
import io.reprise.time.Timekeeper;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One run of a message's handler. It neither sends marks nor reads them. */
record MessageAttempt(Message message, int number, long deadline, Timekeeper time) implements Attempt {
    /** Returns what the handler threw, if anything. Calls that it makes retry under their own policies. */
    @Nullable
    Throwable run() {
        Scope scope = new Scope(null, false, deadline);
        try (Chain.Entered entered = Chain.enter(scope)) {
            message.handle(this);
            return null;
        } catch (Throwable error) {
            if (error instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            return error;
        } finally {
            scope.end();
        }
    }

    @Override
    public Optional<Duration> timeLeft() {
        return RunningAttempt.timeLeft(deadline, time);
    }

    @Override
    public String idempotencyKey() {
        return message.key();
    }

    @Override
    public boolean isKeyed() {
        return false;
    }

    @Override
    public void writeMarks(BiConsumer<String, String> setHeader) {}

    @Override
    public void readMarks(Function<String, @Nullable String> header) {}
}
