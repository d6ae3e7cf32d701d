package io.reprise.http.server;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpContext;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpPrincipal;
import io.reprise.chain.Inbound;
import io.reprise.chain.Marks;
import io.reprise.http.HttpCall;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** An exchange that marks its response and ends its {@link Inbound}, on whichever thread answers. */
final class MarkedExchange extends HttpExchange {
    private final HttpExchange exchange;
    private final Inbound inbound;
    private final Headers requestHeaders;
    private volatile @Nullable HttpPrincipal principal;
    private boolean handling = true;
    private boolean closeWanted;

    MarkedExchange(HttpExchange exchange, Inbound inbound) {
        this.exchange = exchange;
        this.inbound = inbound;
        principal = exchange.getPrincipal();
        requestHeaders =
                inbound.isGateway() ? withoutMarks(exchange.getRequestHeaders()) : exchange.getRequestHeaders();
        // However a response is completed, its body is closed.
        exchange.setStreams(null, new FilterOutputStream(exchange.getResponseBody()) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                out.write(bytes, offset, length);
            }

            @Override
            public void close() throws IOException {
                inbound.end();
                out.close();
            }
        });
    }

    private static Headers withoutMarks(Headers headers) {
        Headers copy = new Headers();
        copy.putAll(headers);
        copy.keySet().removeIf(Marks::isMark);
        return copy;
    }

    @Override
    public void sendResponseHeaders(int status, long length) throws IOException {
        if (inbound.isGateway()) {
            getResponseHeaders().keySet().removeIf(Marks::isMark);
        } else if (HttpCall.isFailure(status) && inbound.isSpent()) {
            getResponseHeaders().set(Marks.SPENT, Marks.SET);
        }
        exchange.sendResponseHeaders(status, length);
    }

    @Override
    public void close() {
        if (getResponseCode() < 0) {
            if (putOffClosing()) {
                return;
            }
            answerIfSpent();
        }
        inbound.end();
        exchange.close();
    }

    /** A try-with-resources closes the exchange before its exception reaches the filter, which has yet to answer. */
    private synchronized boolean putOffClosing() {
        closeWanted = handling;
        return closeWanted;
    }

    void handlerReturned() {
        boolean wanted;
        synchronized (this) {
            handling = false;
            wanted = closeWanted;
        }
        if (wanted) {
            close();
        }
    }

    /** Closing with no response drops the connection, which would invite the retry that the mark forbids. */
    private void answerIfSpent() {
        try {
            if (inbound.isSpent()) {
                sendResponseHeaders(500, -1);
            }
        } catch (IOException callerGone) {
            // There is nobody left to tell.
        }
    }

    void authenticated(HttpPrincipal who) {
        principal = who;
    }

    @Override
    public @Nullable HttpPrincipal getPrincipal() {
        return principal;
    }

    @Override
    public Headers getRequestHeaders() {
        return requestHeaders;
    }

    @Override
    public Headers getResponseHeaders() {
        return exchange.getResponseHeaders();
    }

    @Override
    public URI getRequestURI() {
        return exchange.getRequestURI();
    }

    @Override
    public String getRequestMethod() {
        return exchange.getRequestMethod();
    }

    @Override
    public HttpContext getHttpContext() {
        return exchange.getHttpContext();
    }

    @Override
    public InputStream getRequestBody() {
        return exchange.getRequestBody();
    }

    @Override
    public OutputStream getResponseBody() {
        return exchange.getResponseBody();
    }

    @Override
    public InetSocketAddress getRemoteAddress() {
        return exchange.getRemoteAddress();
    }

    @Override
    public int getResponseCode() {
        return exchange.getResponseCode();
    }

    @Override
    public InetSocketAddress getLocalAddress() {
        return exchange.getLocalAddress();
    }

    @Override
    public String getProtocol() {
        return exchange.getProtocol();
    }

    @Override
    public Object getAttribute(String name) {
        return exchange.getAttribute(name);
    }

    @Override
    public void setAttribute(String name, Object value) {
        exchange.setAttribute(name, value);
    }

    @Override
    public void setStreams(InputStream in, OutputStream out) {
        exchange.setStreams(in, out);
    }
}
