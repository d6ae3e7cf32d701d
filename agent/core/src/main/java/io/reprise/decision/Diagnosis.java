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
import java.util.concurrent.CancellationException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What an exception and its causes say. Other libraries' types are told by their names, since the core depends on none
 * of them.
 *
 * @param status a gRPC code or an HTTP status
 * @param root the innermost cause
 */
record Diagnosis(@Nullable NetworkError network, @Nullable String status, boolean cancellation, Throwable root) {
    /** As in "HTTP response code: 403", "Response{protocol=h2, code=403" and "HTTP 403". */
    private static final Pattern HTTP_STATUS =
            Pattern.compile("(?i)\\b(?:code|status|http|error|response)[ :=]{1,3}([45]\\d\\d)\\b");

    /** Walks the causes once, since each {@link Throwable#getCause} takes a lock. The outermost that tells wins. */
    static Diagnosis of(Throwable error) {
        NetworkError network = null;
        String grpcCode = null;
        boolean cancellation = false;
        Throwable root = error;
        Throwable each = error;
        for (int depth = 0; each != null && depth < Throwables.DEEPEST; depth++) {
            network = network != null ? network : kindOf(each);
            grpcCode = grpcCode != null ? grpcCode : grpcCode(each);
            cancellation |= cancels(each);
            root = each;
            each = each.getCause();
        }
        String httpStatus = httpStatus(root);
        if (root instanceof UnresolvedAddressException) {
            // The JDK's HTTP client reports an unknown host as a ConnectException that has this cause.
            network = NetworkError.DNS;
        } else if (network == null && root.getClass() == IOException.class && httpStatus == null) {
            // Resets often surface as a bare IOException. Its subclasses mean something else, such as bad JSON.
            network = NetworkError.RESET;
        }
        return new Diagnosis(network, grpcCode != null ? grpcCode : httpStatus, cancellation, root);
    }

    private static boolean cancels(Throwable error) {
        return error instanceof InterruptedException
                || error instanceof CancellationException
                || error instanceof ClosedByInterruptException;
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
    private static @Nullable String httpStatus(Throwable root) {
        if (root.getClass() != IOException.class) {
            return null;
        }
        Matcher status = HTTP_STATUS.matcher(String.valueOf(root.getMessage()));
        return status.find() ? status.group(1) : null;
    }

    /** grpc-java's exceptions begin their message with the status code. */
    private static @Nullable String grpcCode(Throwable error) {
        String name = error.getClass().getName();
        boolean grpc = name.endsWith("grpc.StatusRuntimeException") || name.endsWith("grpc.StatusException");
        return grpc ? String.valueOf(error.getMessage()).split(":", 2)[0] : null;
    }
}
