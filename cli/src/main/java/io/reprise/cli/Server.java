package io.reprise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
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
        return text("GET", path, type, null);
    }

    String post(String path, byte[] body, String bodyType) {
        return text("POST", path, JSON, Body.of(body, bodyType));
    }

    String post(String path, Object json) {
        return post(path, GSON.toJson(json).getBytes(UTF_8), JSON);
    }

    /** Posts nothing, and copies an answer of any size. */
    void download(String path, String type, OutputStream to) {
        exchange("POST", path, type, new Body(JSON, false, http -> {}, out -> {}), () -> to);
    }

    /** Posts a file of any size. */
    String upload(String path, Path file, String type) {
        // The JDK cannot read a 401 that answers a streamed body, so the token is tried first.
        get("/session", JSON);
        return text(
                "POST",
                path,
                JSON,
                new Body(
                        type,
                        true,
                        http -> http.setFixedLengthStreamingMode(Files.size(file)),
                        out -> Files.copy(file, out)));
    }

    void delete(String path) {
        text("DELETE", path, "", null);
    }

    private String text(String method, String path, String answerType, @Nullable Body body) {
        ByteArrayOutputStream answer = new ByteArrayOutputStream();
        exchange(method, path, answerType, body, () -> {
            // A node that broke off may have left half an answer.
            answer.reset();
            return answer;
        });
        return answer.toString(UTF_8);
    }

    /** Goes on to the next node only while that cannot make a change twice. */
    private void exchange(
            String method, String path, String answerType, @Nullable Body body, Supplier<OutputStream> to) {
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
                    http.setRequestProperty("Content-Type", body.type());
                    body.prepare().on(http);
                }
                http.connect();
            } catch (IOException e) {
                failures.add(unreachable(node, e));
                continue;
            }
            try {
                if (body != null) {
                    try (OutputStream request = http.getOutputStream()) {
                        body.write().on(request);
                    }
                }
                answer(http, node, answerType, to.get());
                return;
            } catch (IOException e) {
                String failure = "No whole answer came from " + node + ": " + e.getMessage() + "."
                        + (node.startsWith("http:")
                                ? " If the server has a certificate, its URL starts with https."
                                : "");
                if (!method.equals("GET")) {
                    boolean changes = body == null || body.changes();
                    throw new Failure(failure + (changes ? " The change may or may not have been made." : ""), e);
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

    private static void answer(HttpURLConnection http, String address, String expectedType, OutputStream to)
            throws IOException {
        int status = http.getResponseCode();
        String type = requireNonNullElse(http.getContentType(), "");
        boolean succeeded = status / 100 == 2 && type.startsWith(expectedType);
        if (!succeeded && !(status >= 400 && type.startsWith("application/problem+json"))) {
            throw new Failure(address + " answered with status " + status
                    + ", but not as a Reprise server does. Check REPRISE_URL.");
        }
        ByteArrayOutputStream refusal = new ByteArrayOutputStream();
        long length;
        try (InputStream stream = succeeded ? http.getInputStream() : http.getErrorStream()) {
            length = stream == null ? 0 : stream.transferTo(succeeded ? to : refusal);
        }
        // HttpURLConnection would pass off a cut export as a whole one.
        if (length < http.getContentLengthLong()) {
            throw new IOException("the connection closed early");
        }
        if (succeeded) {
            return;
        }
        Problem problem = parse(refusal.toString(UTF_8), Problem.class);
        throw new Failure(
                status == 401
                        ? "The server at " + address + " does not take this token. " + problem.detail()
                                + " Check REPRISE_TOKEN."
                        : problem.describe());
    }

    private interface Step<T> {
        void on(T subject) throws IOException;
    }

    /** @param changes whether the server may have changed something once it has been sent */
    private record Body(String type, boolean changes, Step<HttpURLConnection> prepare, Step<OutputStream> write) {
        static Body of(byte[] bytes, String type) {
            return new Body(type, true, http -> {}, out -> out.write(bytes));
        }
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
