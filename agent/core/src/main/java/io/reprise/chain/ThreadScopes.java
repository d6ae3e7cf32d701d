package io.reprise.chain;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One thread's current {@link Scope}. Most first attempts succeed and nothing inside them asks for their scope, so
 * entering one only notes its deadline. The scope object is made if something does ask, which keeps a successful call
 * free of allocation.
 */
public final class ThreadScopes {
    private static final ThreadLocal<ThreadScopes> OF_THREAD = ThreadLocal.withInitial(ThreadScopes::new);

    private @Nullable Scope made;
    private long[] unmadeDeadlines = new long[2];
    private int unmade;

    private ThreadScopes() {}

    public static ThreadScopes get() {
        return OF_THREAD.get();
    }

    public @Nullable Scope current() {
        for (int i = 0; i < unmade; i++) {
            made = new Scope(made, false, unmadeDeadlines[i]);
        }
        unmade = 0;
        return made;
    }

    /** Makes {@code scope} current and returns the one it replaces, which the caller must put back. */
    public @Nullable Scope swap(@Nullable Scope scope) {
        Scope previous = current();
        made = scope;
        return previous;
    }

    public void enterFirstAttempt(long deadline) {
        if (unmade == unmadeDeadlines.length) {
            unmadeDeadlines = Arrays.copyOf(unmadeDeadlines, unmade * 2);
        }
        unmadeDeadlines[unmade++] = deadline;
    }

    /** Leaves the latest first attempt, and returns its scope if one was made. */
    public @Nullable Scope leaveFirstAttempt() {
        if (unmade > 0) {
            unmade--;
            return null;
        }
        Scope left = made;
        made = left == null ? null : left.parent();
        return left;
    }
}
