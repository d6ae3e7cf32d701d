package io.reprise.demo;

import com.sun.net.httpserver.HttpContext;
import com.sun.net.httpserver.HttpExchange;
import io.reprise.Reprise;
import io.reprise.http.server.HttpServerFilter;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;

/** One of the shop's services: an HTTP server with an agent of its own. */
final class Service {
    final Reprise reprise;

    private final HttpContext context;
    private final HttpServerFilter filter;

    Service(Reprise reprise, Endpoint endpoint) throws IOException {
        this.reprise = reprise;
        filter = new HttpServerFilter(reprise);
        context = Http.serve("/", exchange -> exchange.sendResponseHeaders(endpoint.statusFor(exchange), -1));
        obeyMarks(true);
    }

    /** The filter reads the marks on requests and writes those on responses. A real service always has it. */
    void obeyMarks(boolean obey) {
        context.getFilters().remove(filter);
        if (obey) {
            context.getFilters().add(filter);
        }
    }

    /** Sends a request to this service and returns its status. */
    int call(HttpClient client, String method, String path) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(Http.url(context).resolve(path))
                .method(method, BodyPublishers.noBody())
                .build();
        return client.send(request, BodyHandlers.discarding()).statusCode();
    }

    /** The shop's answers are only statuses. */
    interface Endpoint {
        int statusFor(HttpExchange exchange) throws Exception;
    }
}
