package io.reprise.spring;

import static io.reprise.contract.Peer.status;
import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.MeterRegistry;
import io.reprise.contract.HttpFixture;
import java.io.IOException;
import java.net.URI;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.registry.HttpServiceGroup.ClientType;
import org.springframework.web.service.registry.ImportHttpServices;
import reactor.core.publisher.Mono;

class HttpServiceGroupsTest extends HttpFixture {
    interface Blocking {
        @GetExchange
        String get(URI where);
    }

    interface Reactive {
        @GetExchange
        Mono<String> get(URI where);
    }

    @EnableAutoConfiguration
    @ImportHttpServices(group = "stock", types = Blocking.class)
    @ImportHttpServices(group = "prices", types = Reactive.class, clientType = ClientType.WEB_CLIENT)
    static class App {}

    @Test
    void aGroupsNameIsItsTarget() throws IOException {
        try (var app = Apps.start(App.class, "none", "spring.cloud.loadbalancer.enabled=false")) {
            app.getBean(Blocking.class).get(peer(status(503), status(200)).uri("/"));
            app.getBean(Reactive.class)
                    .get(peer(status(503), status(200)).uri("/"))
                    .block();
            assertThat(app.getBean(MeterRegistry.class)
                            .get("reprise.calls.rescued")
                            .counters())
                    .extracting(counter -> counter.getId().getTag("target"))
                    .containsExactlyInAnyOrder("stock", "prices");
        }
    }
}
