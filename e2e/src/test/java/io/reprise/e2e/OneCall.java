package io.reprise.e2e;

import io.reprise.Reprise;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;

/** An application set up by its environment. It makes one call the moment it starts, and never closes its agent. */
public final class OneCall {
    private OneCall() {}

    public static void main(String[] args) throws Exception {
        HttpClient http = Reprise.builder().build().target("inventory").wrap(HttpClient.newHttpClient());
        HttpRequest request = HttpRequest.newBuilder(URI.create(args[0])).build();
        System.out.print(http.send(request, BodyHandlers.discarding()).statusCode());
    }
}
