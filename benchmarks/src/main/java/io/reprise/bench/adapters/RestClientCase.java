package io.reprise.bench.adapters;

import io.reprise.Reprise;
import io.reprise.spring.rest.RepriseRestClients;
import java.io.InputStream;
import java.net.URI;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.springframework.core.io.InputStreamResource;
import org.springframework.http.HttpStatus;
import org.springframework.http.client.JdkClientHttpRequestFactory;
import org.springframework.mock.http.client.MockClientHttpRequest;
import org.springframework.mock.http.client.MockClientHttpResponse;
import org.springframework.web.client.RestClient;

/** RestTemplate is adapted by the same request factory. */
final class RestClientCase implements Case, Transfer {
    private final URI stock = URI.create("http://inventory/stock");
    private final RestClient stubbed = RestClient.builder()
            .requestFactory((uri, method) -> {
                MockClientHttpRequest request = new MockClientHttpRequest(method, uri);
                request.setResponse(new MockClientHttpResponse(new byte[0], HttpStatus.OK));
                return request;
            })
            .build();

    @Override
    public Callable<?> bare() {
        return through(stubbed);
    }

    @Override
    public Callable<?> reprise(Reprise reprise) {
        return through(new RepriseRestClients(reprise).wrap(stubbed));
    }

    private Callable<?> through(RestClient client) {
        return () -> client.get().uri(stock).retrieve().toBodilessEntity();
    }

    @Override
    public void upload(Reprise reprise, URI uri, InputStream body) {
        real(reprise)
                .put()
                .uri(uri)
                .body(new InputStreamResource(body))
                .retrieve()
                .toBodilessEntity();
    }

    @Override
    public long download(Reprise reprise, URI uri) {
        return Objects.requireNonNull(real(reprise)
                .get()
                .uri(uri)
                .<Long>exchange((request, response) -> LargeBodies.count(response.getBody())));
    }

    private static RestClient real(Reprise reprise) {
        return new RepriseRestClients(reprise)
                .wrap(RestClient.builder()
                        .requestFactory(new JdkClientHttpRequestFactory())
                        .build());
    }
}
