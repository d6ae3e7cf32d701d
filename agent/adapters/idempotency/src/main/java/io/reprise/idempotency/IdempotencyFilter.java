package io.reprise.idempotency;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Set;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Runs a write at most once for each {@code Idempotency-Key}, caller and endpoint, and replays its response to retries.
 * Register it after authentication.
 */
public final class IdempotencyFilter implements Filter {
    private static final Set<String> WRITES = Set.of("POST", "PATCH", "PUT", "DELETE");
    private static final Set<String> UNSAFE_WITHOUT_KEY = Set.of("POST", "PATCH");

    private final Keys keys;
    private final Function<HttpServletRequest, @Nullable String> callerOf;
    private final boolean keyRequired;
    private final int requestLimit;
    private final int responseLimit;

    IdempotencyFilter(KeyTable table, IdempotencyFilterBuilder settings) {
        keys = new Keys(table, settings);
        callerOf = settings.callerOf;
        keyRequired = settings.keyRequired;
        requestLimit = settings.requestLimit;
        responseLimit = settings.responseLimit;
    }

    /** Keys are kept in {@code database}, which every instance of the application must share. */
    public static IdempotencyFilterBuilder builder(DataSource database) {
        return new IdempotencyFilterBuilder(database);
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (request instanceof HttpServletRequest httpRequest
                && response instanceof HttpServletResponse httpResponse
                && request.getDispatcherType() == DispatcherType.REQUEST
                && WRITES.contains(httpRequest.getMethod())
                && Claim.of(request).isEmpty()) {
            try {
                filter(httpRequest, httpResponse, chain);
            } catch (Refusal refusal) {
                refusal.send(httpResponse);
            }
        } else {
            chain.doFilter(request, response);
        }
    }

    private void filter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException, Refusal {
        String key = KeyHeader.read(request);
        if (key == null) {
            if (keyRequired && UNSAFE_WITHOUT_KEY.contains(request.getMethod())) {
                throw new Refusal(400, "key-missing", "This request needs an Idempotency-Key header.");
            }
            chain.doFilter(request, response);
            return;
        }
        String caller = callerOf.apply(request);
        if (caller == null || caller.isBlank()) {
            throw new Refusal(
                    403,
                    "caller-unknown",
                    "An Idempotency-Key belongs to a caller, and this request has none. Authenticate it, or tell the"
                            + " filter how to name callers with caller(...).");
        }
        String endpoint = request.getMethod() + " " + request.getRequestURI();
        Payload payload = new Payload(request, requestLimit);
        Claim claim = keys.newClaim(caller, endpoint, key);
        byte[] stored = keys.take(claim, endpoint, payload.fingerprint);
        if (stored != null) {
            Result.replay(stored, response);
        } else {
            new Handling(keys, claim, response, responseLimit).run(request, payload.body, chain);
        }
    }

    @Override
    public void destroy() {
        keys.close();
    }
}
