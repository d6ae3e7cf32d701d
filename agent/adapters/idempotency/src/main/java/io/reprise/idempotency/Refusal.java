package io.reprise.idempotency;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reprise.chain.Marks;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** An answer that the filter gives in the handler's place. Its text never quotes the request, so needs no escaping. */
final class Refusal extends Exception {
    private final int status;
    private final String code;

    Refusal(int status, String code, String detail) {
        super(detail, null, false, false);
        this.status = status;
        this.code = code;
    }

    static Refusal inFlight() {
        return new Refusal(
                409, "key-in-flight", "A request with this Idempotency-Key is still being handled. Retry unchanged.");
    }

    void send(HttpServletResponse response) throws IOException {
        response.setStatus(status);
        if (status == HttpServletResponse.SC_INTERNAL_SERVER_ERROR) {
            // The filter answers 500 only where every retry would get the same.
            response.setHeader(Marks.SPENT, Marks.SET);
        }
        response.setContentType("application/problem+json");
        String problem = "{\"status\":" + status + ",\"code\":\"" + code + "\",\"detail\":\"" + getMessage() + "\"}";
        response.getOutputStream().write(problem.getBytes(UTF_8));
    }
}
