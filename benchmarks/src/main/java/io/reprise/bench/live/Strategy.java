package io.reprise.bench.live;

import com.sun.net.httpserver.Filter;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** How every process of the chain retries. */
interface Strategy extends AutoCloseable {
    /** Sets one more process of a tier up. */
    Member join(Tier tier, HttpClient client) throws IOException, InterruptedException;

    @Override
    void close() throws IOException;

    /** One process: the filters on its server, and how it calls the next tier. */
    record Member(List<Filter> filters, Function<URI, CompletableFuture<HttpResponse<Void>>> call) {}
}
