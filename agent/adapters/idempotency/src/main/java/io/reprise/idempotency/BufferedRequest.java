package io.reprise.idempotency;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URLDecoder;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the handler a body that the filter has already read, and tells the claim when it goes asynchronous. */
final class BufferedRequest extends HttpServletRequestWrapper {
    private final byte[] body;
    private final Handling handling;
    private final Input input;
    private @Nullable BufferedReader reader;
    private @Nullable Map<String, String[]> formParameters;

    BufferedRequest(HttpServletRequest request, byte[] body, Handling handling) {
        super(request);
        this.body = body;
        this.handling = handling;
        input = new Input(new ByteArrayInputStream(body));
    }

    @Override
    public AsyncContext startAsync() {
        return startAsync(this, handling.response);
    }

    @Override
    public AsyncContext startAsync(ServletRequest request, ServletResponse response) {
        AsyncContext context = super.startAsync(request, response);
        handling.continueIn(context);
        return context;
    }

    @Override
    public ServletInputStream getInputStream() {
        return input;
    }

    @Override
    public BufferedReader getReader() {
        if (reader == null) {
            reader = new BufferedReader(new InputStreamReader(input, charset(ISO_8859_1)));
        }
        return reader;
    }

    private Charset charset(Charset otherwise) {
        String name = getCharacterEncoding();
        return name == null ? otherwise : Charset.forName(name);
    }

    @Override
    public Map<String, String[]> getParameterMap() {
        if (!getMethod().equals("POST") || !Payload.hasType(this, "application/x-www-form-urlencoded")) {
            return super.getParameterMap();
        }
        if (formParameters == null) {
            formParameters = withForm(super.getParameterMap());
        }
        return formParameters;
    }

    /** The container parses no form from a body that has been read. */
    private Map<String, String[]> withForm(Map<String, String[]> query) {
        Map<String, List<String>> all = new LinkedHashMap<>();
        query.forEach((name, values) -> all.put(name, new ArrayList<>(List.of(values))));
        Charset charset = charset(UTF_8);
        for (String field : new String(body, charset).split("&", -1)) {
            if (!field.isEmpty()) {
                String[] pair = field.split("=", 2);
                all.computeIfAbsent(URLDecoder.decode(pair[0], charset), name -> new ArrayList<>())
                        .add(pair.length == 1 ? "" : URLDecoder.decode(pair[1], charset));
            }
        }
        Map<String, String[]> parameters = new LinkedHashMap<>();
        all.forEach((name, values) -> parameters.put(name, values.toArray(String[]::new)));
        return Collections.unmodifiableMap(parameters);
    }

    @Override
    public @Nullable String getParameter(String name) {
        String[] values = getParameterValues(name);
        return values == null ? null : values[0];
    }

    @Override
    public String @Nullable [] getParameterValues(String name) {
        return getParameterMap().get(name);
    }

    @Override
    public Enumeration<String> getParameterNames() {
        return Collections.enumeration(getParameterMap().keySet());
    }

    private final class Input extends ServletInputStream {
        private final ByteArrayInputStream bytes;

        Input(ByteArrayInputStream bytes) {
            this.bytes = bytes;
        }

        @Override
        public int read() {
            return bytes.read();
        }

        @Override
        public int read(byte[] into, int offset, int length) {
            return bytes.read(into, offset, length);
        }

        @Override
        public boolean isFinished() {
            return bytes.available() == 0;
        }

        @Override
        public boolean isReady() {
            return true;
        }

        @Override
        public void setReadListener(ReadListener listener) {
            getAsyncContext().start(() -> {
                try {
                    if (!isFinished()) {
                        listener.onDataAvailable();
                    }
                    listener.onAllDataRead();
                } catch (IOException | RuntimeException e) {
                    listener.onError(e);
                }
            });
        }
    }
}
