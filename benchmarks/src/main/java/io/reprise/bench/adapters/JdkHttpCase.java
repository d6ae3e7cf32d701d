package io.reprise.bench.adapters;

import io.reprise.Reprise;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.concurrent.Callable;

final class JdkHttpCase implements Case, Transfer {
    private final HttpRequest request =
            HttpRequest.newBuilder(URI.create("http://inventory/stock")).build();
    private final HttpClient stubbed = new StubbedHttpClient();

    @Override
    public Callable<?> bare() {
        return () -> stubbed.send(request, BodyHandlers.ofString());
    }

    @Override
    public Callable<?> reprise(Reprise reprise) {
        HttpClient client = reprise.wrap(stubbed);
        return () -> client.send(request, BodyHandlers.ofString());
    }

    @Override
    public void upload(Reprise reprise, URI uri, InputStream body) throws IOException, InterruptedException {
        HttpRequest upload = HttpRequest.newBuilder(uri)
                .PUT(BodyPublishers.ofInputStream(() -> body))
                .build();
        reprise.wrap(HttpClient.newHttpClient()).send(upload, BodyHandlers.discarding());
    }

    @Override
    public long download(Reprise reprise, URI uri) throws IOException, InterruptedException {
        return LargeBodies.count(reprise.wrap(HttpClient.newHttpClient())
                .send(HttpRequest.newBuilder(uri).build(), BodyHandlers.ofInputStream())
                .body());
    }
}
