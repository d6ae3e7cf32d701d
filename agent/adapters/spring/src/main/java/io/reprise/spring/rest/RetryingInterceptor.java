package io.reprise.spring.rest;

import io.reprise.engine.Engine;
import io.reprise.spring.http.Internals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.springframework.core.Ordered;
import org.springframework.http.HttpRequest;
import org.springframework.http.client.ClientHttpRequestExecution;
import org.springframework.http.client.ClientHttpRequestFactory;
import org.springframework.http.client.ClientHttpRequestInterceptor;
import org.springframework.http.client.ClientHttpResponse;

/**
 * Makes the call for a client that has interceptors, whose uploads Spring buffers anyway. It takes the place of the rest
 * of the chain, and runs that anew for each attempt.
 */
record RetryingInterceptor(Engine engine) implements ClientHttpRequestInterceptor, Ordered {
    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    @Override
    public ClientHttpResponse intercept(HttpRequest request, byte[] body, ClientHttpRequestExecution execution)
            throws IOException {
        HttpRequest original = request;
        while (original instanceof org.springframework.http.client.support.HttpRequestWrapper wrapper) {
            original = wrapper.getRequest();
        }
        if (!(Internals.read(original, "requestFactory") instanceof ClientHttpRequestFactory transport
                && Internals.read(original, "interceptors") instanceof List<?> all)) {
            return execution.execute(request, body);
        }
        List<ClientHttpRequestInterceptor> rest = others(all.subList(all.indexOf(this) + 1, all.size()));
        return new Pipeline(engine, transport, rest, Internals.read(original, "bufferingPredicate"))
                .send(request, body.length == 0 ? null : DeferredRequest.repeatable(out -> out.write(body)));
    }

    static List<ClientHttpRequestInterceptor> others(List<?> interceptors) {
        List<ClientHttpRequestInterceptor> others = new ArrayList<>();
        for (Object each : interceptors) {
            if (each instanceof ClientHttpRequestInterceptor other && !(other instanceof RetryingInterceptor)) {
                others.add(other);
            }
        }
        return others;
    }
}
