package io.reprise.http.server;

import com.sun.net.httpserver.Authenticator;
import com.sun.net.httpserver.Filter;
import com.sun.net.httpserver.HttpContext;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsExchange;
import io.reprise.Reprise;
import io.reprise.chain.Inbound;
import io.reprise.engine.Log;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.System.Logger.Level;
import java.util.List;

/**
 * Puts a context of the JDK's HTTP server into the chain: calls made for a request obey its marks and deadline, and a
 * failed response tells the caller whether to retry.
 *
 * <pre>{@code
 * server.createContext("/", handler).getFilters().add(new HttpServerFilter(reprise));
 * }</pre>
 */
public final class HttpServerFilter extends Filter {
    private final Reprise reprise;

    public HttpServerFilter(Reprise reprise) {
        this.reprise = reprise;
    }

    @Override
    public String description() {
        return "Reprise's chain marks and deadlines";
    }

    @Override
    public void doFilter(HttpExchange exchange, Chain chain) throws IOException {
        Inbound inbound = reprise.inbound(exchange.getRequestHeaders()::getFirst);
        MarkedExchange marked = new MarkedExchange(exchange, inbound);
        try (var entered = inbound.enter()) {
            rest(chain, marked)
                    .doFilter(
                            exchange instanceof HttpsExchange secure
                                    ? new MarkedHttpsExchange(marked, secure)
                                    : marked);
        } catch (Throwable error) {
            inbound.end();
            // Left to the server, the connection would just close, and a client may resend on that.
            if (exchange.getResponseCode() >= 0) {
                throw error;
            }
            int status = inbound.statusOf(error);
            Log.write(
                    status == 500 ? Level.WARNING : Level.DEBUG, "A handler threw, so " + status + " was sent", error);
            marked.sendResponseHeaders(status, -1);
            if (error instanceof Error) {
                throw error;
            }
        } finally {
            marked.handlerReturned();
        }
    }

    /**
     * The server authenticates after every filter, and only on its own kind of exchange. So where a context has an
     * authenticator, the rest of the chain is put together here, in the same order.
     */
    private Chain rest(Chain chain, MarkedExchange marked) {
        HttpContext context = marked.getHttpContext();
        Authenticator authenticator = context.getAuthenticator();
        if (authenticator == null) {
            return chain;
        }
        List<Filter> filters = List.copyOf(context.getFilters());
        int position = filters.lastIndexOf(this);
        if (position < 0) {
            throw new IllegalStateException(
                    "On a context with an authenticator, add HttpServerFilter itself to the context's filters");
        }
        return new Chain(filters.subList(position + 1, filters.size()), exchange -> {
            Authenticator.Result result = authenticator.authenticate(exchange);
            if (result instanceof Authenticator.Success success) {
                marked.authenticated(success.getPrincipal());
                context.getHandler().handle(exchange);
                return;
            }
            // A client that is still sending its body would not see the challenge.
            exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
            exchange.sendResponseHeaders(
                    result instanceof Authenticator.Retry retry
                            ? retry.getResponseCode()
                            : ((Authenticator.Failure) result).getResponseCode(),
                    -1);
        });
    }
}
