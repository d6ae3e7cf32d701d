package io.reprise.spring.reactive;

import static java.util.Objects.requireNonNull;

import io.reprise.Reprise;
import io.reprise.chain.Chain;
import io.reprise.chain.Inbound;
import io.reprise.chain.Marks;
import io.reprise.chain.Scope;
import io.reprise.chain.ThreadScopes;
import io.reprise.http.HttpCall;
import io.reprise.spring.http.Headers;
import io.reprise.spring.http.StatusErrors;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.ErrorResponse;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;
import reactor.util.context.Context;

/** Puts a WebFlux application into the chain, as the servlet filter does for MVC. */
public final class RepriseWebFilter implements WebFilter, Ordered {
    private final Reprise reprise;

    public RepriseWebFilter(Reprise reprise) {
        this.reprise = reprise;
    }

    /** Ahead of security filters, which may make calls of their own. */
    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE + 10;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        HttpHeaders headers = exchange.getRequest().getHeaders();
        Inbound inbound = reprise.inbound(headers::getFirst);
        ServerHttpResponse response = exchange.getResponse();
        response.beforeCommit(() -> Mono.fromRunnable(() -> mark(response, inbound)));
        ServerWebExchange seen = inbound.isGateway() && Headers.hasMarks(headers)
                ? exchange.mutate()
                        .request(request -> request.headers(Headers::removeMarks))
                        .build()
                : exchange;
        Scope scope = scopeOf(inbound);
        return Mono.defer(() -> chain.filter(seen))
                .doOnError(StatusErrors::isRetryable, scope::noteRetryable)
                .onErrorMap(
                        error -> !(error instanceof ErrorResponse) && inbound.isRetryable(error),
                        error -> new ResponseStatusException(HttpStatus.SERVICE_UNAVAILABLE, null, error))
                .doFinally(signal -> inbound.end())
                .contextWrite(Context.of(Monos.SCOPE, scope));
    }

    private static Scope scopeOf(Inbound inbound) {
        try (Chain.Entered entered = inbound.enter()) {
            return requireNonNull(ThreadScopes.get().current());
        }
    }

    private static void mark(ServerHttpResponse response, Inbound inbound) {
        HttpStatusCode status = response.getStatusCode();
        if (inbound.isGateway()) {
            Headers.removeMarks(response.getHeaders());
        } else if (status != null && HttpCall.isFailure(status.value()) && inbound.isSpent()) {
            response.getHeaders().set(Marks.SPENT, Marks.SET);
        }
    }
}
