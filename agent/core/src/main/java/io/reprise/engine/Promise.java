package io.reprise.engine;

import io.reprise.chain.Scope;
import io.reprise.chain.ScopedFuture;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** The caller's future. Overriding its completions is far lighter than chaining a stage on it. */
final class Promise<T extends @Nullable Object> extends ScopedFuture<T> {
    private static final VarHandle OWNER;

    static {
        try {
            OWNER = MethodHandles.lookup().findVarHandle(Promise.class, "owner", Owner.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Promise has no owner", e);
        }
    }

    /** Null once the call is over, so that a future which is kept holds nothing else. */
    @SuppressWarnings("UnusedVariable") // Read through OWNER.
    private @Nullable Owner owner;

    Promise(@Nullable Scope origin) {
        super(origin);
    }

    /** For a future that no other thread has yet, which needs no fence. */
    void startWith(Owner first) {
        owner = first;
    }

    /** A completion may have come just before, so the new owner must then look whether the future is done. */
    void giveTo(Owner next) {
        OWNER.setVolatile(this, next);
    }

    /** Leaves it with no owner. Of several threads that try, one succeeds. */
    boolean takeFrom(Owner expected) {
        return OWNER.compareAndSet(this, expected, (Owner) null);
    }

    /** Runs in the caller's context, which stages chained on the future inherit. Whatever goes wrong, it settles. */
    void step(CallersContext context, Runnable step) {
        context.execute(() -> {
            try {
                step.run();
            } catch (Throwable error) {
                completeExceptionally(error);
            }
        });
    }

    /** Completes it for its owner, which it lets go of, and says whether the result was still wanted. */
    boolean deliver(T result) {
        owner = null;
        return super.complete(result);
    }

    /** Like {@link #deliver}, for an error. */
    void fail(Throwable error) {
        owner = null;
        super.completeExceptionally(error);
    }

    @Override
    public boolean complete(T result) {
        return tellOwner(super.complete(result));
    }

    @Override
    public boolean completeExceptionally(Throwable error) {
        return tellOwner(super.completeExceptionally(error));
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        return tellOwner(super.cancel(mayInterruptIfRunning));
    }

    private boolean tellOwner(boolean completed) {
        Owner current = (Owner) OWNER.getVolatile(this);
        if (current != null) {
            current.abandon();
        }
        return completed;
    }

    /** What is working to complete the future. */
    interface Owner {
        /** Any completion from outside, such as cancel or orTimeout, means that nobody wants the result. */
        void abandon();
    }
}
