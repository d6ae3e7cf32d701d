package io.reprise.decision;

import io.reprise.policy.NetworkError;
import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.UnresolvedAddressException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads exceptions. Other libraries' types are told by their names, since the core depends on none of them. */
public final class Throwables {
    /** Causes can form a loop. */
    private static final int DEEPEST = 16;

    /** As in "HTTP response code: 403", "Response{protocol=h2, code=403" and "HTTP 403". */
    private static final Pattern HTTP_STATUS =
            Pattern.compile("(?i)\\b(?:code|status|http|error|response)[ :=]{1,3}([45]\\d\\d)\\b");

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

    static Throwable root(Throwable error) {
        Throwable root = error;
        for (int depth = 1; depth < DEEPEST; depth++) {
            Throwable cause = root.getCause();
            if (cause == null) {
                break;
            }
            root = cause;
        }
        return root;
    }

    static boolean isCancellation(Throwable error) {
        return first(error, Throwables::cancels) != null;
    }

    private static boolean cancels(Throwable error) {
        return error instanceof InterruptedException
                || error instanceof CancellationException
                || error instanceof ClosedByInterruptException;
    }

    static @Nullable NetworkError networkError(Throwable error, boolean namesHttpStatus) {
        Throwable root = root(error);
        // The JDK's HTTP client reports an unknown host as a ConnectException that has this cause.
        if (root instanceof UnresolvedAddressException) {
            return NetworkError.DNS;
        }
        Throwable telling = first(error, each -> kindOf(each) != null);
        if (telling != null) {
            return kindOf(telling);
        }
        // Resets often surface as a bare IOException. Its subclasses mean something else, such as bad JSON.
        return root.getClass() == IOException.class && !namesHttpStatus ? NetworkError.RESET : null;
    }

    private static @Nullable NetworkError kindOf(Throwable error) {
        String name = error.getClass().getName();
        if (error instanceof UnknownHostException) {
            return NetworkError.DNS;
        }
        if (error instanceof ConnectException
                || error instanceof NoRouteToHostException
                || name.endsWith("ConnectTimeoutException")) {
            return NetworkError.CONNECT;
        }
        if (name.endsWith("TimeoutException")) {
            return NetworkError.TIMEOUT;
        }
        boolean reset = error instanceof SocketException
                || error instanceof EOFException
                || error instanceof ClosedChannelException
                || name.endsWith(".NoHttpResponseException")
                || name.endsWith(".PrematureCloseException")
                || name.endsWith(".StreamResetException");
        return reset ? NetworkError.RESET : null;
    }

    /** HttpURLConnection, and much code around other clients, reports an error status as a bare IOException. */
    static @Nullable String httpStatus(Throwable error) {
        Throwable root = root(error);
        if (root.getClass() != IOException.class) {
            return null;
        }
        Matcher status = HTTP_STATUS.matcher(String.valueOf(root.getMessage()));
        return status.find() ? status.group(1) : null;
    }

    /** grpc-java's exceptions begin their message with the status code. */
    static @Nullable String grpcCode(Throwable error) {
        Throwable status = first(error, Throwables::isGrpcStatus);
        return status == null ? null : String.valueOf(status.getMessage()).split(":", 2)[0];
    }

    private static boolean isGrpcStatus(Throwable error) {
        String name = error.getClass().getName();
        return name.endsWith("grpc.StatusRuntimeException") || name.endsWith("grpc.StatusException");
    }
}
