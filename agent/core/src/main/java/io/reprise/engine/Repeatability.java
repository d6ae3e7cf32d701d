package io.reprise.engine;

import io.reprise.policy.Idempotency;

/**
 * On what grounds a call may be repeated, settled as it begins. A claim that the policy makes later comes too late, as
 * no key was sent.
 */
enum Repeatability {
    BY_ITSELF,
    SAFE,
    KEYED,
    /** The route is keyed but only observed, so no key is sent. */
    WOULD_BE_KEYED,
    NONE;

    static Repeatability of(Intent intent, Binding binding) {
        if (intent.repeatable()) {
            return BY_ITSELF;
        }
        Idempotency claim = binding.policy.idempotency();
        if (claim == Idempotency.KEYED) {
            return binding.enforced ? KEYED : WOULD_BE_KEYED;
        }
        return claim == Idempotency.SAFE ? SAFE : NONE;
    }

    /** A claim that has been withdrawn since no longer holds. */
    boolean holdsUnder(Binding binding) {
        Idempotency claim = binding.policy.idempotency();
        return switch (this) {
            case BY_ITSELF -> true;
            case SAFE -> claim == Idempotency.SAFE;
            case KEYED -> claim == Idempotency.KEYED;
            case WOULD_BE_KEYED -> claim == Idempotency.KEYED && !binding.enforced;
            case NONE -> false;
        };
    }

    /** A retry from further up makes a new call, and with it a new key unless the caller brings its own. */
    boolean survivesRetryAbove(Intent intent) {
        return this == BY_ITSELF || this == SAFE || (this == KEYED && intent.key() != null);
    }
}
