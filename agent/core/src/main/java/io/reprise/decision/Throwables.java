package io.reprise.decision;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Walks an exception's causes. */
public final class Throwables {
    /** Causes can form a loop. */
    static final int DEEPEST = 16;

    private Throwables() {}

    /** The exception inside a future's wrappers, so that blocking and asynchronous calls agree. */
    public static Throwable unwrap(Throwable error) {
        Throwable inside =
                first(error, each -> !(each instanceof CompletionException || each instanceof ExecutionException));
        return inside != null ? inside : error;
    }

    /** The exception, then its causes. */
    public static List<Throwable> withCauses(Throwable error) {
        List<Throwable> errors = new ArrayList<>(2);
        for (Throwable each = error; each != null && errors.size() < DEEPEST; each = each.getCause()) {
            errors.add(each);
        }
        return errors;
    }

    /** The first of the exception and its causes that passes a test. */
    static @Nullable Throwable first(Throwable error, Predicate<Throwable> test) {
        Throwable each = error;
        for (int depth = 0; each != null && depth < DEEPEST; depth++) {
            if (test.test(each)) {
                return each;
            }
            each = each.getCause();
        }
        return null;
    }
}
