package io.reprise.call;

import java.time.Duration;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One try of a call. */
public interface Attempt {
    /** 1 for the first. */
    int number();

    /**
     * The time left under the policy's timeouts and the caller's deadline, if there are any. Blocking work is never
     * interrupted, so pass this to whatever it waits on. It is at least 1 ms, since many clients read 0 as no limit.
     */
    Optional<Duration> timeLeft();

    /** The same on every attempt of a call: the key given to {@code write}, or else a random one. */
    String idempotencyKey();

    /** Whether the call is a write that is repeated only because its target deduplicates by the key. */
    boolean isKeyed();

    /** Gives the chain marks for the request to {@code setHeader}, for a transport that has no adapter. */
    void writeMarks(BiConsumer<String, String> setHeader);

    /**
     * Reads the chain marks, {@code Retry-After} and other systems' stop hints from a response. They count if the
     * attempt then fails.
     *
     * @param header looks a header up by name, ignoring case; null if it is absent
     */
    void readMarks(Function<String, @Nullable String> header);
}
