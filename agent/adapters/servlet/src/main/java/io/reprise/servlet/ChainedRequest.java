package io.reprise.servlet;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request whose asynchronous handling stays in the chain. At a gateway it shows no marks. */
final class ChainedRequest extends HttpServletRequestWrapper {
    private final MarkedResponse response;
    private final Visit visit;
    private volatile boolean wentAsync;

    ChainedRequest(HttpServletRequest request, MarkedResponse response, Visit visit) {
        super(request);
        this.response = response;
        this.visit = visit;
    }

    /** Unlike {@link #isAsyncStarted()}, it stays true after a dispatch or a completion on another thread. */
    boolean wentAsync() {
        return wentAsync;
    }

    /** The container's own would hand out the bare response. */
    @Override
    public AsyncContext startAsync() {
        return startAsync(this, response);
    }

    @Override
    public AsyncContext startAsync(ServletRequest asyncRequest, ServletResponse asyncResponse) {
        AsyncContext async = super.startAsync(asyncRequest, asyncResponse);
        wentAsync = true;
        async.addListener(visit);
        return chained(async);
    }

    @Override
    public AsyncContext getAsyncContext() {
        return chained(super.getAsyncContext());
    }

    private AsyncContext chained(AsyncContext async) {
        return async instanceof ChainedAsyncContext ? async : new ChainedAsyncContext(async, visit);
    }

    @Override
    public @Nullable String getHeader(String name) {
        return visit.passes(name) ? super.getHeader(name) : null;
    }

    @Override
    public Enumeration<String> getHeaders(String name) {
        return visit.passes(name) ? super.getHeaders(name) : Collections.emptyEnumeration();
    }

    @Override
    public Enumeration<String> getHeaderNames() {
        List<String> names = Collections.list(super.getHeaderNames());
        return Collections.enumeration(names.stream().filter(visit::passes).toList());
    }
}
