package io.reprise.spring.rest;

import io.reprise.engine.Engine;
import io.reprise.spring.http.Internals;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import org.springframework.http.HttpMethod;
import org.springframework.http.client.ClientHttpRequest;
import org.springframework.http.client.ClientHttpRequestFactory;
import org.springframework.http.client.InterceptingClientHttpRequestFactory;
import org.springframework.web.client.RestTemplate;

/**
 * Stands in for the factory that a template with interceptors sends through, since Spring's would buffer every upload.
 * It has that factory's type so that {@code RestClient.create(template)} finds the transport under it.
 */
final class TemplateFactory extends InterceptingClientHttpRequestFactory {
    private static final String FIELD = "interceptingRequestFactory";

    private final Engine engine;
    private final RestTemplate template;

    private TemplateFactory(Engine engine, RestTemplate template, ClientHttpRequestFactory transport) {
        super(transport, List.of());
        this.engine = engine;
        this.template = template;
    }

    static void install(Engine engine, RestTemplate template) {
        if (!(Internals.read(template, FIELD) instanceof TemplateFactory present && present.engine.equals(engine))
                && Internals.read(template, "requestFactory") instanceof ClientHttpRequestFactory transport) {
            Internals.write(template, FIELD, new TemplateFactory(engine, template, transport));
        }
    }

    @Override
    protected ClientHttpRequest createRequest(URI uri, HttpMethod method, ClientHttpRequestFactory transport) {
        if (!equals(Internals.read(template, FIELD))) {
            // The template was given a wrapper around this, and has already run its interceptors and begun the call.
            return createBare(uri, method, transport);
        }
        Pipeline pipeline = new Pipeline(
                engine,
                transport,
                RetryingInterceptor.others(template.getInterceptors()),
                Internals.read(template, "bufferingPredicate"));
        return new DeferredRequest.Factory(pipeline).createRequest(uri, method);
    }

    /** Deferred, since only the transport's {@code createRequest} may throw an {@link IOException}. */
    private static ClientHttpRequest createBare(URI uri, HttpMethod method, ClientHttpRequestFactory transport) {
        return new DeferredRequest.Factory((request, body) -> Pipeline.execute(Pipeline.copy(request, transport), body))
                .createRequest(uri, method);
    }
}
