package io.reprise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** The REST API. It uses HttpURLConnection, which starts several times faster than HttpClient. */
final class Server {
    static final String JSON = "application/json";
    static final Gson GSON = new GsonBuilder()
            .setPrettyPrinting()
            .disableHtmlEscaping()
            .serializeNulls()
            .create();

    private static final int CONNECT_MILLIS = 5_000;
    private static final int ANSWER_MILLIS = 60_000;

    private final Map<String, String> environment;

    Server(Map<String, String> environment) {
        this.environment = environment;
    }

    /** Text made safe as a path segment or a query value. */
    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    static <T> T parse(String json, Class<T> type) {
        try {
            T parsed = GSON.fromJson(json, type);
            if (parsed != null) {
                return parsed;
            }
            throw new Failure("The server's answer is empty.");
        } catch (JsonParseException e) {
            throw new Failure("The server's answer cannot be read. Is REPRISE_URL a Reprise server?", e);
        }
    }

    /** Returns the body, which must be of the given media type. */
    String get(String path, String type) {
        return exchange("GET", path, type, null, JSON);
    }

    String post(String path, byte[] body, String bodyType) {
        return exchange("POST", path, JSON, body, bodyType);
    }

    String post(String path, Object json) {
        return post(path, GSON.toJson(json).getBytes(UTF_8), JSON);
    }

    void delete(String path) {
        exchange("DELETE", path, "", null, JSON);
    }

    /** Goes on to the next node only while that cannot make a change twice. */
    private String exchange(String method, String path, String answerType, byte @Nullable [] body, String bodyType) {
        Address address = Address.from(environment);
        List<String> failures = new ArrayList<>();
        for (String node : address.urls()) {
            HttpURLConnection http;
            try {
                http = prepare(address, node, method, path);
                http.setRequestProperty(
                        "Accept", (answerType.isEmpty() ? JSON : answerType) + ", application/problem+json");
                if (body != null) {
                    http.setDoOutput(true);
                    http.setRequestProperty("Content-Type", bodyType);
                }
                http.connect();
            } catch (IOException e) {
                failures.add(unreachable(node, e));
                continue;
            }
            try {
                if (body != null) {
                    try (OutputStream request = http.getOutputStream()) {
                        request.write(body);
                    }
                }
                return answer(http, node, answerType);
            } catch (IOException e) {
                String failure = "No whole answer came from " + node + ": " + e.getMessage() + "."
                        + (node.startsWith("http:")
                                ? " If the server has a certificate, its URL starts with https."
                                : "");
                if (!method.equals("GET")) {
                    throw new Failure(failure + " The change may or may not have been made.", e);
                }
                failures.add(failure);
            }
        }
        throw new Failure(String.join("\n", failures));
    }

    private static HttpURLConnection prepare(Address address, String node, String method, String path)
            throws IOException {
        HttpURLConnection http =
                (HttpURLConnection) URI.create(node + "/api/v1" + path).toURL().openConnection();
        String caFile = address.caFile();
        if (caFile != null && http instanceof HttpsURLConnection https) {
            https.setSSLSocketFactory(Authorities.trusting(caFile));
        }
        http.setRequestMethod(method);
        http.setConnectTimeout(CONNECT_MILLIS);
        http.setReadTimeout(ANSWER_MILLIS);
        http.setInstanceFollowRedirects(false);
        http.setRequestProperty("Authorization", "Bearer " + address.token());
        return http;
    }

    private static String unreachable(String node, IOException failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        if (failure.getCause() instanceof CertificateException) {
            return "The certificate of " + node + " is refused (" + root.getMessage()
                    + "). It must be current, name that host, and be from an authority in REPRISE_CA_FILE or the JVM's own.";
        }
        if (failure instanceof SSLException) {
            return "Cannot speak TLS with " + node + " (" + root.getMessage() + "). Check REPRISE_URL.";
        }
        return "Cannot reach the server at " + node + " ("
                + (failure instanceof UnknownHostException ? "unknown host" : failure.getMessage())
                + "). Start it with ./reprise serve, or set REPRISE_URL.";
    }

    private static String answer(HttpURLConnection http, String address, String expectedType) throws IOException {
        int status = http.getResponseCode();
        String type = requireNonNullElse(http.getContentType(), "");
        boolean succeeded = status / 100 == 2 && type.startsWith(expectedType);
        if (!succeeded && !(status >= 400 && type.startsWith("application/problem+json"))) {
            throw new Failure(address + " answered with status " + status
                    + ", but not as a Reprise server does. Check REPRISE_URL.");
        }
        byte[] body;
        try (InputStream stream = succeeded ? http.getInputStream() : http.getErrorStream()) {
            body = stream == null ? new byte[0] : stream.readAllBytes();
        }
        // HttpURLConnection would pass off a cut export as a whole one.
        if (body.length < http.getContentLengthLong()) {
            throw new IOException("the connection closed early");
        }
        String text = new String(body, UTF_8);
        if (succeeded) {
            return text;
        }
        Problem problem = parse(text, Problem.class);
        throw new Failure(
                status == 401
                        ? "The server at " + address + " does not take this token. " + problem.detail()
                                + " Check REPRISE_TOKEN."
                        : problem.describe());
    }

    record Problem(int status, String detail, @Nullable List<FieldError> errors) {
        String describe() {
            if (errors == null || errors.isEmpty()) {
                return detail;
            }
            // Only a conflict's detail says more than its errors do.
            return errors.stream().map(FieldError::describe).collect(joining("\n"))
                    + (status == HttpURLConnection.HTTP_CONFLICT ? "\n" + detail : "");
        }
    }

    record FieldError(String field, @Nullable Integer line, String cause) {
        String describe() {
            return (line == null ? "" : "line " + line + ": ") + (field.isEmpty() ? "" : field + ": ") + cause;
        }
    }
}
