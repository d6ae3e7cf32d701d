package io.reprise.proto;

import io.reprise.policy.Backoff;
import io.reprise.policy.Breaker;
import io.reprise.policy.Budget;
import io.reprise.policy.Conditions;
import io.reprise.policy.Idempotency;
import io.reprise.policy.Jitter;
import io.reprise.policy.Mode;
import io.reprise.policy.OnExhausted;
import io.reprise.policy.Policy;
import io.reprise.proto.v1.SnapshotProto;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A policy to and from its wire form. */
final class PolicyWire {
    private static final EnumWire<Jitter, SnapshotProto.Jitter> JITTER =
            new EnumWire<>(Jitter.class, SnapshotProto.Jitter.class, "JITTER_");
    private static final EnumWire<Idempotency, SnapshotProto.Idempotency> IDEMPOTENCY =
            new EnumWire<>(Idempotency.class, SnapshotProto.Idempotency.class, "IDEMPOTENCY_");
    private static final EnumWire<Mode, SnapshotProto.Mode> MODE =
            new EnumWire<>(Mode.class, SnapshotProto.Mode.class, "MODE_");

    private static final EnumWire<OnExhausted, SnapshotProto.OnExhausted> ON_EXHAUSTED =
            new EnumWire<>(OnExhausted.class, SnapshotProto.OnExhausted.class, "ON_EXHAUSTED_");

    private PolicyWire() {}

    static SnapshotProto.Policy write(Policy policy) {
        SnapshotProto.Policy.Builder wire = SnapshotProto.Policy.newBuilder()
                .setRetries(policy.retries())
                .setBackoff(write(policy.backoff()))
                .setRetryWindowMs(policy.retryWindow().toMillis())
                .setAttemptTimeoutMs(writeLimit(policy.attemptTimeout()))
                .setTotalTimeoutMs(writeLimit(policy.totalTimeout()))
                .addAllRetryOn(policy.retryOn().names())
                .addAllNeverRetryOn(policy.neverRetryOn().names())
                .setIdempotency(IDEMPOTENCY.write(policy.idempotency()))
                .setBudget(SnapshotProto.Budget.newBuilder()
                        .setTokens(policy.budget().tokens())
                        .setPerSuccess(policy.budget().perSuccess()))
                .setMode(MODE.write(policy.mode()))
                .setOnExhausted(ON_EXHAUSTED.write(policy.onExhausted()));
        Breaker breaker = policy.breaker();
        if (breaker != null) {
            wire.setBreaker(SnapshotProto.Breaker.newBuilder()
                    .setFailureRate(breaker.failureRate())
                    .setMinCalls(breaker.minCalls())
                    .setWindowMs(breaker.window().toMillis())
                    .setOpenForMs(breaker.openFor().toMillis())
                    .setProbes(breaker.probes()));
        }
        return wire.build();
    }

    private static SnapshotProto.Backoff write(Backoff backoff) {
        return SnapshotProto.Backoff.newBuilder()
                .setBaseMs(backoff.base().toMillis())
                .setMultiplier(backoff.multiplier())
                .setMaxMs(backoff.max().toMillis())
                .setJitter(JITTER.write(backoff.jitter()))
                .setSpread(backoff.spread())
                .setImmediateFirst(backoff.immediateFirst())
                .addAllScheduleMs(
                        backoff.schedule().stream().map(Duration::toMillis).toList())
                .build();
    }

    static Policy read(SnapshotProto.Policy wire) {
        return new Policy(
                wire.getRetries(),
                read(wire.getBackoff()),
                Duration.ofMillis(wire.getRetryWindowMs()),
                readLimit(wire.getAttemptTimeoutMs()),
                readLimit(wire.getTotalTimeoutMs()),
                Conditions.parse("retryOn", wire.getRetryOnList()),
                Conditions.parse("neverRetryOn", wire.getNeverRetryOnList()),
                IDEMPOTENCY.read(wire.getIdempotency()),
                new Budget(wire.getBudget().getTokens(), wire.getBudget().getPerSuccess()),
                wire.hasBreaker() ? read(wire.getBreaker()) : null,
                MODE.read(wire.getMode()),
                ON_EXHAUSTED.read(wire.getOnExhausted()));
    }

    private static Backoff read(SnapshotProto.Backoff wire) {
        return new Backoff(
                Duration.ofMillis(wire.getBaseMs()),
                wire.getMultiplier(),
                Duration.ofMillis(wire.getMaxMs()),
                JITTER.read(wire.getJitter()),
                wire.getSpread(),
                wire.getImmediateFirst(),
                wire.getScheduleMsList().stream().map(Duration::ofMillis).toList());
    }

    private static Breaker read(SnapshotProto.Breaker wire) {
        return new Breaker(
                wire.getFailureRate(),
                wire.getMinCalls(),
                Duration.ofMillis(wire.getWindowMs()),
                Duration.ofMillis(wire.getOpenForMs()),
                wire.getProbes());
    }

    private static long writeLimit(@Nullable Duration limit) {
        return limit == null ? 0 : limit.toMillis();
    }

    private static @Nullable Duration readLimit(long millis) {
        return millis == 0 ? null : Duration.ofMillis(millis);
    }
}
