package io.reprise.spring.feign;

import static java.util.Objects.requireNonNull;

import feign.Client;
import feign.Request;
import feign.Response;
import io.reprise.spring.blocking.Exchange;
import io.reprise.spring.http.Internals;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.HttpURLConnection;
import java.net.URL;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.SSLSocketFactory;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Wraps Feign's default client. {@code HttpURLConnection} resends even a POST unless it has streamed a body for it, so an
 * enforced write with no body streams an empty one.
 */
final class UrlConnectionClient implements Client {
    private final Client own;
    private final boolean streamsBodies;
    private final Client streamingNothing;

    UrlConnectionClient(Client own) {
        this.own = own;
        streamsBodies = Boolean.TRUE.equals(Internals.read(own, "disableRequestBuffering"));
        Method open = ClassUtils.getMethod(own.getClass(), "getConnection", URL.class);
        streamingNothing =
                new Client.Default((SSLSocketFactory) Internals.read(own, "sslContextFactory"), (HostnameVerifier)
                        Internals.read(own, "hostnameVerifier")) {
                    @Override
                    public HttpURLConnection getConnection(URL url) {
                        var connection =
                                (HttpURLConnection) requireNonNull(ReflectionUtils.invokeMethod(open, own, url));
                        connection.setDoOutput(true);
                        connection.setFixedLengthStreamingMode(0);
                        return connection;
                    }
                };
    }

    /** An application's subclass is left alone, as it may do more than this would. */
    static boolean suits(Client client) {
        return client.getClass().getPackageName().equals("feign")
                && Internals.read(client, "disableRequestBuffering") != null;
    }

    @Override
    public Response execute(Request request, Request.Options options) throws IOException {
        Exchange exchange = Exchange.sending();
        if (exchange == null) {
            return own.execute(request, options);
        }
        boolean empty = request.length() == 0;
        if (empty && request.httpMethod().isWithBody() && exchange.isEnforced()) {
            exchange.usesUrlConnection(true);
            return streamingNothing.execute(
                    Request.create(
                            request.httpMethod(),
                            request.url(),
                            request.headers(),
                            null,
                            request.charset(),
                            request.requestTemplate()),
                    options);
        }
        exchange.usesUrlConnection(streamsBodies && !empty);
        return own.execute(request, options);
    }
}
