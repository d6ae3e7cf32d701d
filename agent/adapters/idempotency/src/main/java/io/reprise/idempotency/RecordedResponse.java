package io.reprise.idempotency;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Records what the handler answers. */
final class RecordedResponse extends HttpServletResponseWrapper {
    /** They describe one transmission, or are credentials that must not lie in a table. */
    private static final Set<String> NOT_STORED =
            Set.of("connection", "content-length", "date", "keep-alive", "set-cookie", "transfer-encoding");

    private final RecordedBody body;
    private final int limit;

    /** Earlier filters set these, and set them afresh for a replay. */
    private final Map<String, List<String>> headersBefore;

    private @Nullable PrintWriter writer;
    private @Nullable String writersCharset;
    private @Nullable String errorMessage;

    RecordedResponse(HttpServletResponse response, int limit) {
        super(response);
        this.limit = limit;
        body = new RecordedBody(response, limit);
        headersBefore = headers();
    }

    @Override
    public RecordedBody getOutputStream() {
        return body;
    }

    @Override
    public PrintWriter getWriter() {
        if (writer == null) {
            writersCharset = getCharacterEncoding();
            keepWritersCharset();
            writer = new PrintWriter(new Unbuffered(Charset.forName(writersCharset)));
        }
        return writer;
    }

    @Override
    public void setContentType(String type) {
        super.setContentType(type);
        keepWritersCharset();
    }

    @Override
    public void setCharacterEncoding(String charset) {
        super.setCharacterEncoding(charset);
        keepWritersCharset();
    }

    private void keepWritersCharset() {
        if (writersCharset != null) {
            super.setCharacterEncoding(writersCharset);
        }
    }

    @Override
    public void flushBuffer() throws IOException {
        body.flush();
    }

    @Override
    public void resetBuffer() {
        super.resetBuffer();
        body.clear();
    }

    @Override
    public void reset() {
        super.reset();
        body.clear();
        writer = null;
        writersCharset = null;
    }

    @Override
    public void sendError(int status) throws IOException {
        sendError(status, null);
    }

    @Override
    public void sendError(int status, @Nullable String message) throws IOException {
        super.sendError(status, message);
        errorMessage = message == null ? "" : message;
        body.clear();
    }

    @Override
    public void sendRedirect(String location) throws IOException {
        resetBuffer();
        super.sendRedirect(location);
    }

    /** The response in its stored form. */
    byte[] result() {
        List<Map.Entry<String, String>> added = new ArrayList<>();
        headers().forEach((name, values) -> {
            if (!values.equals(headersBefore.get(name)) && !NOT_STORED.contains(name.toLowerCase(Locale.ROOT))) {
                values.forEach(value -> added.add(Map.entry(name, value)));
            }
        });
        byte[] content = errorMessage == null ? body.copy() : errorMessage.getBytes(UTF_8);
        return content == null || content.length > limit
                ? Result.encode(Result.TOO_LARGE, getStatus(), List.of(), new byte[0])
                : Result.encode(errorMessage == null ? Result.BODY : Result.ERROR_PAGE, getStatus(), added, content);
    }

    private Map<String, List<String>> headers() {
        Map<String, List<String>> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String name : getHeaderNames()) {
            headers.put(name, List.copyOf(getHeaders(name)));
        }
        // Tomcat lists it among the headers only once they are sent.
        if (getContentType() != null) {
            headers.put("Content-Type", List.of(getContentType()));
        }
        return headers;
    }

    /** Keeps no text back, since nothing flushes it when an asynchronous request completes. */
    private final class Unbuffered extends Writer {
        private final ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        private final Writer encoder;

        Unbuffered(Charset charset) {
            encoder = new OutputStreamWriter(encoded, charset);
        }

        @Override
        public void write(char[] text, int offset, int length) throws IOException {
            encoder.write(text, offset, length);
            encoder.flush();
            encoded.writeTo(body);
            encoded.reset();
        }

        @Override
        public void flush() throws IOException {
            body.flush();
        }

        @Override
        public void close() {}
    }
}
