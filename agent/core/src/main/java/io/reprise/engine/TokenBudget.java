package io.reprise.engine;

import io.reprise.policy.Budget;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One process's balance of retries to one target, in thousandths of a token. The settings are arguments and the balance
 * is kept here, so a policy change never refills it. While it is full, earning is one read and no write.
 */
final class TokenBudget {
    private static final long TOKEN = 1000;

    /** Starts above any capacity, which reads as full under whichever policy comes first. */
    private final AtomicLong balance = new AtomicLong(Long.MAX_VALUE);

    void earnForFirstAttempt(Budget budget) {
        if (balance.get() < capacity(budget)) {
            earn(budget, Math.round(budget.perSuccess() * TOKEN));
        }
    }

    void earnForRetry(Budget budget) {
        earn(budget, TOKEN);
    }

    private void earn(Budget budget, long amount) {
        long capacity = capacity(budget);
        balance.updateAndGet(held -> held >= capacity ? held : Math.min(capacity, held + amount));
    }

    boolean canAfford(Budget budget, boolean afterTimeout) {
        return Math.min(balance.get(), capacity(budget)) >= cost(afterTimeout);
    }

    boolean trySpend(Budget budget, boolean afterTimeout) {
        while (true) {
            long held = balance.get();
            long left = Math.min(held, capacity(budget)) - cost(afterTimeout);
            if (left < 0) {
                return false;
            }
            if (balance.compareAndSet(held, left)) {
                return true;
            }
        }
    }

    private static long capacity(Budget budget) {
        return budget.tokens() * TOKEN;
    }

    /** The target may still be working on an attempt that timed out, so a retry then is dearer. */
    private static long cost(boolean afterTimeout) {
        return afterTimeout ? 2 * TOKEN : TOKEN;
    }
}
