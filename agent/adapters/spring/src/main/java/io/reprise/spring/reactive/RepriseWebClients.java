package io.reprise.spring.reactive;

import io.reprise.Reprise;
import io.reprise.engine.Engine;
import io.reprise.engine.Lane;
import io.reprise.spring.blocking.ApacheHooks;
import io.reprise.spring.http.Internals;
import io.reprise.spring.http.Routing;
import org.springframework.web.reactive.function.client.ClientRequest;
import org.springframework.web.reactive.function.client.ClientResponse;
import org.springframework.web.reactive.function.client.ExchangeFilterFunction;
import org.springframework.web.reactive.function.client.ExchangeFunction;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Mono;

/**
 * Makes each request of a WebClient a call. The starter applies it to beans and to Boot's builder; inject it for a
 * client made any other way. Applying it twice is harmless.
 */
public final class RepriseWebClients {
    private final Engine engine;

    public RepriseWebClients(Reprise reprise) {
        engine = reprise.engine();
    }

    /** A copy of the client that retries. */
    public WebClient wrap(WebClient client) {
        return wrap(client.mutate()).build();
    }

    /** Changes the builder, and returns it. */
    public WebClient.Builder wrap(WebClient.Builder builder) {
        return builder.filters(filters -> {
            filters.removeIf(Retrying.class::isInstance);
            filters.add(0, new Retrying(engine, builder));
        });
    }

    /** The first filter, so that every attempt passes through all the others. */
    private record Retrying(Engine engine, WebClient.Builder builder) implements ExchangeFilterFunction {
        @Override
        public Mono<ClientResponse> filter(ClientRequest request, ExchangeFunction next) {
            // Only now, since the builder may have been given its connector after this filter.
            ApacheHooks.install(Internals.read(Internals.read(builder, "connector"), "client"));
            Lane route = Routing.of(engine, request.url(), request.attributes());
            return route == null
                    ? next.exchange(request)
                    : Monos.call(
                            context -> new WebClientCall(route, request, next).start(context), WebClientCall::release);
        }
    }
}
