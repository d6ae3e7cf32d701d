package io.reprise.servlet;

import io.reprise.chain.Chain;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;

/** Runs a request's tasks on its behalf, and marks its response before completing it. */
record ChainedAsyncContext(AsyncContext async, Visit visit) implements AsyncContext {
    @Override
    public void start(Runnable task) {
        async.start(() -> {
            try (Chain.Entered entered = visit.inbound.enter()) {
                task.run();
            } catch (RuntimeException | Error error) {
                if (!visit.answer(error)) {
                    throw error;
                }
                async.complete();
            }
        });
    }

    @Override
    public void complete() {
        visit.mark();
        visit.inbound.end();
        async.complete();
    }

    @Override
    public ServletRequest getRequest() {
        return async.getRequest();
    }

    @Override
    public ServletResponse getResponse() {
        return async.getResponse();
    }

    @Override
    public boolean hasOriginalRequestAndResponse() {
        return async.hasOriginalRequestAndResponse();
    }

    @Override
    public void dispatch() {
        async.dispatch();
    }

    @Override
    public void dispatch(String path) {
        async.dispatch(path);
    }

    @Override
    public void dispatch(ServletContext context, String path) {
        async.dispatch(context, path);
    }

    @Override
    public void addListener(AsyncListener listener) {
        async.addListener(listener);
    }

    @Override
    public void addListener(AsyncListener listener, ServletRequest request, ServletResponse response) {
        async.addListener(listener, request, response);
    }

    @Override
    public <T extends AsyncListener> T createListener(Class<T> type) throws ServletException {
        return async.createListener(type);
    }

    @Override
    public void setTimeout(long millis) {
        async.setTimeout(millis);
    }

    @Override
    public long getTimeout() {
        return async.getTimeout();
    }
}
