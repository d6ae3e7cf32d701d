package io.reprise.spring.rest;

import io.reprise.Reprise;
import io.reprise.engine.Engine;
import io.reprise.spring.http.Internals;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.client.ClientHttpRequestFactory;
import org.springframework.http.client.ClientHttpRequestInterceptor;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestTemplate;

/**
 * Makes each request of a RestClient or a RestTemplate a call. The starter applies it to beans and to Boot's builders;
 * inject it for a client made any other way. Applying it twice is harmless.
 */
public final class RepriseRestClients {
    private final Engine engine;

    public RepriseRestClients(Reprise reprise) {
        engine = reprise.engine();
    }

    /** A copy of the client that retries. */
    public RestClient wrap(RestClient client) {
        return isWrapped(client) ? client : wrap(client.mutate()).build();
    }

    /** A builder whose clients retry, whatever request factory and interceptors it is given later. */
    public RestClient.Builder wrap(RestClient.Builder builder) {
        return isWrapped(builder) ? builder : proxy(RestClient.Builder.class, builder);
    }

    /** Changes the template, and returns it. */
    public RestTemplate wrap(RestTemplate template) {
        putFirst(template.getInterceptors());
        TemplateFactory.install(engine, template);
        return template;
    }

    /** Changes a builder that is about to build, and to which nothing more will be added. */
    public void finish(RestClient.Builder builder) {
        boolean intercepted = Internals.read(builder, "interceptors") != null;
        if (!intercepted
                && Internals.read(builder.build(), "clientRequestFactory") instanceof ClientHttpRequestFactory own) {
            builder.requestFactory(new DeferredRequest.Factory(new Pipeline(engine, own, List.of(), null)));
        } else {
            builder.requestInterceptors(this::putFirst);
        }
    }

    private void putFirst(List<ClientHttpRequestInterceptor> interceptors) {
        interceptors.removeIf(RetryingInterceptor.class::isInstance);
        interceptors.add(0, new RetryingInterceptor(engine));
    }

    private static boolean isWrapped(Object object) {
        return Proxy.isProxyClass(object.getClass()) && Proxy.getInvocationHandler(object) instanceof Follower;
    }

    private <T> T proxy(Class<T> type, T real) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, new Follower(real)));
    }

    /** Follows a builder to its clients, and those to their builders, so as to have the last word at each build. */
    private final class Follower implements InvocationHandler {
        private final Object real;

        Follower(Object real) {
            this.real = real;
        }

        @Override
        @SuppressWarnings("ReferenceEquality") // A builder returns itself, and a proxy equals only itself.
        public @Nullable Object invoke(Object proxy, Method method, @Nullable Object[] arguments) throws Throwable {
            if (real instanceof RestClient.Builder builder && method.getName().equals("build")) {
                RestClient.Builder last = builder.clone();
                finish(last);
                return proxy(RestClient.class, last.build());
            }
            if (method.getName().equals("equals")) {
                return proxy == arguments[0];
            }
            try {
                Object result = method.invoke(real, arguments);
                return result == real ? proxy : result instanceof RestClient.Builder builder ? wrap(builder) : result;
            } catch (InvocationTargetException e) {
                throw e.getTargetException();
            }
        }
    }
}
