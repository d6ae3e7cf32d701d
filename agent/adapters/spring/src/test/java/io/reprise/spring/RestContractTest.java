package io.reprise.spring;

import static io.reprise.contract.Peer.status;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.reprise.Reprise;
import io.reprise.contract.Driver;
import io.reprise.contract.Driver.Answer;
import io.reprise.spring.rest.RepriseRestClients;
import java.io.IOException;
import java.util.Optional;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.core.io.InputStreamResource;
import org.springframework.http.HttpEntity;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.client.ClientHttpResponse;
import org.springframework.http.client.HttpComponentsClientHttpRequestFactory;
import org.springframework.http.client.JdkClientHttpRequestFactory;
import org.springframework.http.client.ReactorClientHttpRequestFactory;
import org.springframework.web.client.NoOpResponseErrorHandler;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestTemplate;

@SuppressWarnings("removal") // Spring 7.1 deprecates RestTemplate, which applications still use.
class RestContractTest {
    private static Driver over(RestClient client) {
        return request -> {
            RestClient.RequestBodySpec spec =
                    client.method(HttpMethod.valueOf(request.method())).uri(request.uri());
            request.headers().forEach(header -> spec.header(header.getKey(), header.getValue()));
            Optional.ofNullable(bodyOf(request)).ifPresent(spec::body);
            return spec.exchange((sent, response) -> read(response));
        };
    }

    private static Driver over(RestTemplate template) {
        template.setErrorHandler(new NoOpResponseErrorHandler());
        return request -> {
            HttpHeaders headers = new HttpHeaders();
            request.headers().forEach(header -> headers.add(header.getKey(), header.getValue()));
            return template.execute(
                    request.uri(),
                    HttpMethod.valueOf(request.method()),
                    template.httpEntityCallback(new HttpEntity<>(bodyOf(request), headers)),
                    RestContractTest::read);
        };
    }

    private static Object bodyOf(Driver.Request request) {
        return request.stream() != null ? new InputStreamResource(request.stream()) : request.text();
    }

    private static Answer read(ClientHttpResponse response) throws IOException {
        return new Answer(
                response.getStatusCode().value(), new String(response.getBody().readAllBytes(), UTF_8));
    }

    private static RestClient.Builder builder(Reprise reprise) {
        return new RepriseRestClients(reprise).wrap(RestClient.builder());
    }

    @Nested
    class RestClientOnApache extends BlockingContract.OnApache {
        @Override
        protected Driver driver(Reprise reprise) {
            var apache = HttpClients.createDefault();
            toClose.add(apache);
            return over(builder(reprise)
                    .requestFactory(new HttpComponentsClientHttpRequestFactory(apache))
                    .build());
        }
    }

    @Nested
    class RestClientOnTheJdkClient extends BlockingContract {
        @Override
        protected Driver driver(Reprise reprise) {
            return over(builder(reprise)
                    .requestFactory(new JdkClientHttpRequestFactory())
                    .build());
        }

        @ParameterizedTest
        @CsvSource({"GET, 1", "GET, 2", "GET, 5", "PUT, 2"})
        @Override
        public void droppedConnectionsCauseNoHiddenResends(String method, int retries) throws Exception {
            assertResendsAreCounted(method, retries);
        }
    }

    @Nested
    class RestClientOnReactorNetty extends BlockingContract {
        @Override
        protected Driver driver(Reprise reprise) {
            return over(builder(reprise)
                    .requestFactory(new ReactorClientHttpRequestFactory())
                    .build());
        }
    }

    @Nested
    class RestTemplateOnUrlConnection extends BlockingContract.OnUrlConnection {
        @Override
        protected Driver driver(Reprise reprise) {
            return over(new RepriseRestClients(reprise).wrap(new RestTemplate()));
        }

        /** It follows a GET's redirects, so that status is left out. */
        @ParameterizedTest
        @CsvSource({"408, 2", "429, 2", "502, 2", "500, 1", "404, 1"})
        @Override
        public void onlyTransientStatusesAreRetried(int status, int attempts) throws Exception {
            super.onlyTransientStatusesAreRetried(status, attempts);
        }
    }
}
