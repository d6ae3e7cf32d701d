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
        for (Throwable each : withCauses(error)) {
            if (!(each instanceof CompletionException || each instanceof ExecutionException)) {
                return each;
            }
        }
        return error;
    }

    /** The exception, then its causes. */
    public static List<Throwable> withCauses(Throwable error) {
        List<Throwable> errors = new ArrayList<>(2);
        for (Throwable each = error; each != null && errors.size() < DEEPEST; each = each.getCause()) {
            errors.add(each);
        }
        return errors;
    }

    static boolean isCancellation(List<Throwable> errors) {
        for (Throwable error : errors) {
            if (error instanceof InterruptedException
                    || error instanceof CancellationException
                    || error instanceof ClosedByInterruptException) {
                return true;
            }
        }
        return false;
    }

    static @Nullable NetworkError networkError(List<Throwable> errors) {
        Throwable root = errors.get(errors.size() - 1);
        // The JDK's HTTP client reports an unknown host as a ConnectException that has this cause.
        if (root instanceof UnresolvedAddressException) {
            return NetworkError.DNS;
        }
        for (Throwable error : errors) {
            NetworkError kind = networkError(error);
            if (kind != null) {
                return kind;
            }
        }
        // Resets often surface as a bare IOException. Its subclasses mean something else, such as bad JSON.
        return root.getClass() == IOException.class && httpStatus(errors) == null ? NetworkError.RESET : null;
    }

    private static @Nullable NetworkError networkError(Throwable error) {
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
    static @Nullable String httpStatus(List<Throwable> errors) {
        Throwable root = errors.get(errors.size() - 1);
        if (root.getClass() != IOException.class) {
            return null;
        }
        Matcher status = HTTP_STATUS.matcher(String.valueOf(root.getMessage()));
        return status.find() ? status.group(1) : null;
    }

    /** grpc-java's exceptions begin their message with the status code. */
    static @Nullable String grpcCode(List<Throwable> errors) {
        for (Throwable error : errors) {
            String name = error.getClass().getName();
            if (name.endsWith("grpc.StatusRuntimeException") || name.endsWith("grpc.StatusException")) {
                return String.valueOf(error.getMessage()).split(":", 2)[0];
            }
        }
        return null;
    }
}
