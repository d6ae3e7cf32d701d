package io.reprise.spring.rest;

import io.reprise.engine.Engine;
import io.reprise.engine.Lane;
import io.reprise.spring.blocking.ApacheHooks;
import io.reprise.spring.http.Headers;
import io.reprise.spring.http.Internals;
import io.reprise.spring.http.Routing;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpRequest;
import org.springframework.http.StreamingHttpOutputMessage;
import org.springframework.http.StreamingHttpOutputMessage.Body;
import org.springframework.http.client.AbstractClientHttpRequestFactoryWrapper;
import org.springframework.http.client.ClientHttpRequest;
import org.springframework.http.client.ClientHttpRequestFactory;
import org.springframework.http.client.ClientHttpRequestInterceptor;
import org.springframework.http.client.ClientHttpResponse;
import org.springframework.http.client.InterceptingClientHttpRequestFactory;

/**
 * What one client does with a request: its interceptors, then its transport. Each attempt goes through all of it.
 *
 * @param buffering Spring 7's choice of the responses that interceptors may read twice, or null
 */
record Pipeline(
        Engine engine,
        ClientHttpRequestFactory transport,
        List<ClientHttpRequestInterceptor> interceptors,
        @Nullable Object buffering)
        implements DeferredRequest.Sender {

    Pipeline {
        transport = bare(transport);
    }

    /** Without this starter's own wrapper, so that calls never nest in themselves. */
    static ClientHttpRequestFactory bare(ClientHttpRequestFactory factory) {
        return factory instanceof DeferredRequest.Factory ours && ours.sender() instanceof Pipeline pipeline
                ? pipeline.transport
                : factory;
    }

    @Override
    public ClientHttpResponse send(HttpRequest request, @Nullable Body body) throws IOException {
        Lane route = Routing.of(engine, request.getURI(), request.getAttributes());
        if (route == null) {
            return execute(copy(request, around(transport)), body);
        }
        ClientHttpRequestFactory innermost = transport;
        while (innermost instanceof AbstractClientHttpRequestFactoryWrapper wrapper) {
            innermost = wrapper.getDelegate();
        }
        ApacheHooks.install(Internals.read(innermost, "httpClient"));
        return new RestCall(this, route, request, body).run();
    }

    /** Runs the interceptors, which end in {@code last}. */
    ClientHttpResponse intercept(HttpRequest request, @Nullable Body body, DeferredRequest.Sender last)
            throws IOException {
        return interceptors.isEmpty() && buffering == null
                ? last.send(request, body)
                : execute(copy(request, around(new DeferredRequest.Factory(last))), body);
    }

    /** A new chain each time: Spring 6 runs each interceptor of a chain once only. */
    private ClientHttpRequestFactory around(ClientHttpRequestFactory last) {
        ClientHttpRequestFactory chain = new InterceptingClientHttpRequestFactory(last, interceptors);
        if (buffering != null) {
            Internals.write(chain, "bufferingPredicate", buffering);
        }
        return chain;
    }

    static ClientHttpRequest copy(HttpRequest request, ClientHttpRequestFactory factory) throws IOException {
        ClientHttpRequest copy = factory.createRequest(request.getURI(), request.getMethod());
        Headers.copy(request.getHeaders(), copy.getHeaders(), name -> false);
        copy.getAttributes().putAll(request.getAttributes());
        return copy;
    }

    static ClientHttpResponse execute(ClientHttpRequest request, @Nullable Body body) throws IOException {
        if (body != null && request instanceof StreamingHttpOutputMessage streaming) {
            streaming.setBody(body);
        } else if (body != null) {
            body.writeTo(request.getBody());
        }
        return request.execute();
    }
}
