package io.reprise.spring.feign;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import feign.Client;
import feign.Request;
import feign.Response;
import io.reprise.call.Attempt;
import io.reprise.decision.Failure;
import io.reprise.engine.Lane;
import io.reprise.spring.blocking.BlockingHttpCall;
import io.reprise.spring.blocking.Exchange;
import io.reprise.spring.blocking.LimitedBody;
import io.reprise.spring.http.StatusErrors;
import java.io.IOException;
import java.net.URI;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One request of a Feign client. Feign holds its body as bytes, so it can always be sent again. */
final class FeignCall extends BlockingHttpCall<Response> {
    private final Client client;
    private final Request request;
    private final Request.Options options;

    FeignCall(Client client, Lane route, Request request, URI uri, Request.Options options) {

        super(route, request.httpMethod().name(), uri, name -> StatusErrors.first(request.headers(), name));
        this.client = client;
        this.request = request;
        this.options = options;
    }

    @Override
    protected Response send(Attempt attempt, Exchange exchange) throws IOException {
        Request sent = requestFor(attempt);
        Response response = exchange.send(() -> {
            if (!options.isFollowRedirects()) {
                exchange.watchWrites();
            }
            return client.execute(sent, limited(exchange));
        });
        exchange.received(response);
        Response.Body body = response.body();
        if (body == null || body.isRepeatable()) {
            exchange.end();
        } else if (exchange.isLimited()) {
            return response.toBuilder()
                    .body(new LimitedBody(body.asInputStream(), exchange), body.length())
                    .build();
        }
        return response;
    }

    private Request requestFor(Attempt attempt) {
        Map<String, Collection<String>> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        headers.putAll(request.headers());
        headers.keySet().removeIf(http::drops);
        http.writeHeaders(attempt, (name, value) -> headers.put(name, List.of(value)));

        return Request.create(
                request.httpMethod(),
                request.url(),
                headers,
                request.body(),
                request.charset(),
                request.requestTemplate());
    }

    private Request.Options limited(Exchange exchange) {
        return exchange.isLimited()
                ? new Request.Options(
                        exchange.limit(options.connectTimeoutMillis()),
                        MILLISECONDS,
                        exchange.limit(options.readTimeoutMillis()),
                        MILLISECONDS,
                        options.isFollowRedirects())
                : options;
    }

    @Override
    protected @Nullable Failure judge(Response response, Attempt attempt) {
        return http.ofResponse(response.status(), name -> StatusErrors.first(response.headers(), name), attempt);
    }
}
