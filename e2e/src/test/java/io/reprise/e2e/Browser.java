package io.reprise.e2e;

import static io.reprise.e2e.Packaged.PATIENCE;

import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;

/** Keeps cookies, and follows redirects only when told to. */
final class Browser {
    private final HttpClient http;
    private final URI site;

    Browser(URI site, Authority trusted) throws Exception {
        this.site = site;
        http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .sslContext(trusted.trusted())
                .cookieHandler(new CookieManager())
                .build();
    }

    static String location(HttpResponse<?> redirect) {
        return redirect.headers().firstValue("Location").orElseThrow();
    }

    HttpResponse<String> get(String url) throws Exception {
        return send("GET", url, "");
    }

    HttpResponse<String> send(String method, String url, String body, String... headers) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(site.resolve(url))
                .timeout(PATIENCE)
                .header("X-Requested-With", "test")
                .method(method, BodyPublishers.ofString(body));
        return http.send((headers.length == 0 ? request : request.headers(headers)).build(), BodyHandlers.ofString());
    }
}
