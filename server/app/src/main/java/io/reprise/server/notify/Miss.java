package io.reprise.server.notify;

import com.google.common.base.Throwables;
import io.reprise.decision.Failure;
import java.util.List;
import javax.net.ssl.SSLException;

/**
 * An attempt that did not deliver. Libraries' messages and receivers' answers can hold a URL or a password, so it keeps
 * neither: its own message is safe to show and to log.
 */
final class Miss extends Exception {
    private final Failure failure;

    Miss(String words, Failure failure) {
        super(words, null, false, false);
        this.failure = failure;
    }

    /** No policy lists this status, so it is never retried. */
    static Miss forGood(String words) {
        return new Miss(words, Failure.ofStatus("refused"));
    }

    /** For anything thrown on the way. All of it is worth retrying. */
    static Miss of(Throwable error) {
        Failure failure = Failure.of(error).vouchedFor();
        List<Throwable> causes = Throwables.getCausalChain(error);
        if (causes.stream().anyMatch(SSLException.class::isInstance)) {
            return new Miss(
                    "TLS failed: check that the port speaks it, and that the certificate is trusted and names the host",
                    failure);
        }
        String words = switch (failure.cause()) {
            case "dns" -> "The receiver's host name was not found";
            case "connect" -> "No connection could be made to the receiver";
            case "timeout" -> "The receiver did not answer in time";
            default ->
                "The request failed midway ("
                        + Throwables.getRootCause(error).getClass().getSimpleName() + ")";
        };
        return new Miss(words, failure);
    }

    String words() {
        return String.valueOf(getMessage());
    }

    Failure failure() {
        return failure;
    }
}
