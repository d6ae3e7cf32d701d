package io.reprise.spring.feign;

import feign.Capability;
import feign.Client;
import feign.Request;
import feign.RequestTemplate;
import feign.RetryableException;
import feign.Retryer;
import io.reprise.Reprise;
import io.reprise.engine.Engine;
import io.reprise.engine.Lane;
import io.reprise.http.HttpCall;
import io.reprise.snapshot.Names;
import io.reprise.spring.blocking.ApacheHooks;
import io.reprise.spring.http.Internals;
import io.reprise.spring.http.Routing;
import java.net.URI;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;

/**
 * Makes each request of a Feign client a call to the target that has the client's name. The starter gives it to every
 * {@code @FeignClient}; pass it to {@code addCapability} for a client built by hand.
 */
public final class RepriseCapability implements Capability, Ordered {
    private final Engine engine;

    public RepriseCapability(Reprise reprise) {
        engine = reprise.engine();
    }

    /** First, so that the client it is given is not yet hidden inside other capabilities' wrappers. */
    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    @Override
    public Client enrich(Client own) {
        Client client = hook(own);
        return (request, options) -> {
            URI uri = URI.create(request.url());
            Lane route = routeOf(request, uri);
            return route == null
                    ? client.execute(request, options)
                    : new FeignCall(client, route, request, uri, options).run();
        };
    }

    /** Goes down through wrappers, such as the load balancer's, to the transport. */
    private static Client hook(Client client) {
        if (Internals.read(client, "delegate") instanceof Client inner) {
            Internals.write(client, "delegate", hook(inner));
        }
        ApacheHooks.install(Internals.read(client, "client"));
        return UrlConnectionClient.suits(client) ? new UrlConnectionClient(client) : client;
    }

    @Override
    public Retryer enrich(Retryer retryer) {
        return new ObservedOnly(retryer);
    }

    private @Nullable Lane routeOf(Request request, URI uri) {
        RequestTemplate template = request.requestTemplate();
        String name = template == null || template.feignTarget() == null
                ? ""
                : template.feignTarget().name();
        // A client that was given no name has its URL for one.
        boolean named = !name.contains(":") && Names.problem(name) == null;
        return named ? engine.target(name).lane() : Routing.of(engine, uri, Map.of());
    }

    /** Feign's own retries, which would repeat whole calls, go on only where the policy changes nothing. */
    private final class ObservedOnly implements Retryer {
        private final Retryer own;

        ObservedOnly(Retryer own) {
            this.own = own;
        }

        @Override
        public void continueOrPropagate(RetryableException error) {
            Request request = error.request();
            URI uri = URI.create(request.url());
            Lane route = routeOf(request, uri);
            if (route != null
                    && !new HttpCall(route, request.httpMethod().name(), uri, name -> null)
                            .lane()
                            .isObserving()) {
                throw error;
            }
            own.continueOrPropagate(error);
        }

        @Override
        public Retryer clone() {
            return new ObservedOnly(own.clone());
        }
    }
}
