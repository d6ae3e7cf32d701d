package io.reprise.spring;

import static io.reprise.contract.Peer.status;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import feign.Client;
import feign.Request;
import feign.Response;
import feign.hc5.ApacheHttp5Client;
import io.reprise.Reprise;
import io.reprise.contract.Driver;
import io.reprise.contract.Driver.Answer;
import io.reprise.contract.Peer;
import io.reprise.spring.feign.RepriseCapability;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class FeignContractTest {
    private static Driver over(Client transport, Reprise reprise) {
        Client client = new RepriseCapability(reprise).enrich(transport);
        return request -> {
            Map<String, Collection<String>> headers = new LinkedHashMap<>();
            request.headers()
                    .forEach(header -> headers.computeIfAbsent(header.getKey(), name -> new ArrayList<>())
                            .add(header.getValue()));
            // Feign gives Apache's client a body for every request, and that refuses an OPTIONS whose body has no type.
            headers.put("Content-Type", List.of("text/plain"));
            byte[] body = request.stream() != null
                    ? request.stream().readAllBytes()
                    : request.text() == null ? null : request.text().getBytes(UTF_8);
            Request sent = Request.create(
                    Request.HttpMethod.valueOf(request.method()), request.uri().toString(), headers, body, UTF_8, null);
            try (Response response = client.execute(sent, new Request.Options())) {
                byte[] answer = response.body() == null
                        ? new byte[0]
                        : response.body().asInputStream().readAllBytes();
                return new Answer(response.status(), new String(answer, UTF_8));
            }
        };
    }

    /** Feign has no one-shot bodies: it reads each into an array before any client sees it. */
    private static void assertAStreamIsSentAgain(Driver client, Peer peer) throws Exception {
        client.send(Driver.Request.of("PUT", peer.uri("/")).body(new ByteArrayInputStream("held".getBytes(UTF_8))));
        assertThat(peer.seen).extracting(Peer.Seen::body).containsExactly("held", "held");
    }

    @Nested
    class OnUrlConnection extends BlockingContract.OnUrlConnection {
        @Override
        @SuppressWarnings("deprecation") // Its successor is not in the Feign of Boot 3.5.
        protected Driver driver(Reprise reprise) {
            return over(new Client.Default(null, null), reprise);
        }

        @Test
        @Override
        public void aOneShotBodyIsSentOnce() throws Exception {
            assertAStreamIsSentAgain(client(), peer(status(503), status(200)));
        }
    }

    @Nested
    class OnApache extends BlockingContract.OnApache {
        @Override
        protected Driver driver(Reprise reprise) {
            var apache = HttpClients.createDefault();
            toClose.add(apache);
            return over(new ApacheHttp5Client(apache), reprise);
        }

        @Test
        @Override
        public void aOneShotBodyIsSentOnce() throws Exception {
            assertAStreamIsSentAgain(client(), peer(status(503), status(200)));
        }
    }
}
