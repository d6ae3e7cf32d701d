package io.reprise.bench.adapters;

import feign.Client;
import feign.Feign;
import feign.RequestLine;
import feign.Response;
import io.reprise.Reprise;
import io.reprise.spring.feign.RepriseCapability;
import java.util.Map;
import java.util.concurrent.Callable;

/** It is no {@link Transfer}, because Feign itself holds every upload in memory. */
final class FeignCase implements Case {
    private static final Client STUBBED = (request, options) -> Response.builder()
            .status(200)
            .request(request)
            .headers(Map.of())
            .body(new byte[8])
            .build();

    @Override
    public Callable<?> bare() {
        return through(Feign.builder());
    }

    @Override
    public Callable<?> reprise(Reprise reprise) {
        return through(Feign.builder().addCapability(new RepriseCapability(reprise)));
    }

    private static Callable<?> through(Feign.Builder builder) {
        return builder.client(STUBBED).target(Inventory.class, "http://inventory")::stock;
    }

    interface Inventory {
        @RequestLine("GET /stock")
        String stock();
    }
}
