package io.reprise.chain;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A call's future, which notices when other requests chain stages on it, as they do on a shared load of a token. Its
 * stages all run on the thread that completes it, and none can tell whose it is. So a shared one runs them free of any
 * request's mark and deadline, and tells every one of those requests of the writes that they make.
 */
public class ScopedFuture<T extends @Nullable Object> extends CompletableFuture<T> {
    // Neither is final, which costs a fence on ARM, so a thread that is handed the future unsafely may find them null.
    // That is also what `call` is on the call's own future.
    private @Nullable ScopedFuture<?> call;
    private @Nullable Scope origin;

    /** The scopes of the other requests. Changed under the lock, and used on the call's own future only. */
    private volatile @Nullable Set<Scope> others;

    /** The future of a call that was started in {@code origin}. */
    protected ScopedFuture(@Nullable Scope origin) {
        this.origin = origin;
    }

    /** A stage that is being chained on {@code source}. */
    protected ScopedFuture(ScopedFuture<?> source) {
        ScopedFuture<?> first = source.call();
        call = first;
        if (!first.isDone()) {
            first.chainedFrom(ThreadScopes.get().current());
        }
    }

    /** The future that this stage derives from. */
    protected final ScopedFuture<?> call() {
        return call == null ? this : call;
    }

    @Override
    public <U> CompletableFuture<U> newIncompleteFuture() {
        return new ScopedFuture<>(this);
    }

    @Override
    public boolean complete(T result) {
        try (Chain.Entered entered = enterIfShared()) {
            return super.complete(result);
        }
    }

    @Override
    public boolean completeExceptionally(Throwable error) {
        try (Chain.Entered entered = enterIfShared()) {
            return super.completeExceptionally(error);
        }
    }

    private void chainedFrom(@Nullable Scope scope) {
        if (scope != null && (origin == null || !scope.outermost().equals(origin.outermost()))) {
            synchronized (this) {
                Set<Scope> known = others != null ? others : new HashSet<>();
                known.add(scope);
                others = known;
            }
        }
    }

    private Chain.Entered enterIfShared() {
        return others == null ? () -> {} : Chain.enter(Scope.sharedBy(takeSharers()));
    }

    private synchronized List<Scope> takeSharers() {
        List<Scope> sharers = new ArrayList<>(others != null ? others : Set.of());
        others = null;
        if (origin != null) {
            sharers.add(origin);
        }
        return sharers;
    }
}
