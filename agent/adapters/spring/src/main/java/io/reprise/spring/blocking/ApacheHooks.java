package io.reprise.spring.blocking;

import io.reprise.spring.http.Internals;
import java.util.function.Function;
import org.apache.hc.client5.http.async.AsyncExecChainHandler;
import org.apache.hc.client5.http.classic.ExecChainHandler;
import org.apache.hc.client5.http.impl.async.AsyncHttpRequestRetryExec;
import org.apache.hc.client5.http.impl.classic.HttpRequestRetryExec;
import org.apache.hc.core5.concurrent.Cancellable;
import org.jspecify.annotations.Nullable;

/**
 * Steps around the retries of an Apache HttpClient 5 that has already been built. It does so only for the attempts of
 * enforced calls, so the client's other users, and routes in {@code observe} mode, keep what they had.
 */
public final class ApacheHooks {
    /** The request attribute that marks an enforced attempt on the asynchronous client. */
    public static final String ENFORCED = "reprise.enforced";

    private static final boolean PRESENT = Internals.isPresent("org.apache.hc.client5.http.classic.HttpClient");
    private static final String HANDLER = "handler";

    private ApacheHooks() {}

    /** Does nothing if {@code client} is anything else, or is already hooked. */
    public static void install(@Nullable Object client) {
        Object head = PRESENT ? Internals.read(client, "execChain") : null;
        if (head != null && !isHook(Internals.read(head, HANDLER))) {
            Handlers.install(head);
        }
    }

    private static boolean isHook(@Nullable Object handler) {
        return handler != null && handler.getClass().getNestHost() == ApacheHooks.class;
    }

    /** Apart, so that it is loaded only where the library is present. */
    private static final class Handlers {
        static synchronized void install(Object head) {
            if (isHook(Internals.read(head, HANDLER))) {
                return;
            }
            for (Object link = head; link != null; link = Internals.read(link, "next")) {
                Object handler = Internals.read(link, HANDLER);
                if (handler instanceof HttpRequestRetryExec retrying) {
                    Internals.write(link, HANDLER, skippable(retrying));
                } else if (handler instanceof AsyncHttpRequestRetryExec retrying) {
                    Internals.write(link, HANDLER, skippable(retrying));
                } else if (handler instanceof ExecChainHandler last && Internals.read(link, "next") == null) {
                    Internals.write(link, HANDLER, writing(last));
                }
            }
            Object first = Internals.read(head, HANDLER);
            if (first instanceof ExecChainHandler blocking) {
                Internals.write(head, HANDLER, abortable(blocking));
            } else if (first instanceof AsyncExecChainHandler async) {
                Internals.write(head, HANDLER, marked(async));
            }
        }

        /** Adds nothing, but shows that the chain has been hooked. */
        private static AsyncExecChainHandler marked(AsyncExecChainHandler first) {
            return (request, body, scope, chain, callback) -> first.execute(request, body, scope, chain, callback);
        }

        private static ExecChainHandler abortable(ExecChainHandler first) {
            return (request, scope, chain) -> {
                Exchange exchange = Exchange.sending();
                if (exchange != null && scope.execRuntime instanceof Cancellable runtime) {
                    exchange.watchWrites();
                    exchange.abortWith(runtime::cancel);
                }
                return first.execute(request, scope, chain);
            };
        }

        private static ExecChainHandler skippable(HttpRequestRetryExec retrying) {
            return (request, scope, chain) -> {
                Exchange exchange = Exchange.sending();
                return exchange != null && exchange.isEnforced()
                        ? chain.proceed(request, scope)
                        : retrying.execute(request, scope, chain);
            };
        }

        private static AsyncExecChainHandler skippable(AsyncHttpRequestRetryExec retrying) {
            return (request, body, scope, chain, callback) -> {
                if (isEnforced(scope.clientContext::getAttribute)) {
                    chain.proceed(request, body, scope, callback);
                } else {
                    retrying.execute(request, body, scope, chain, callback);
                }
            };
        }

        private static boolean isEnforced(Function<String, @Nullable Object> attribute) {
            return attribute.apply(ENFORCED) != null;
        }

        private static ExecChainHandler writing(ExecChainHandler last) {
            return (request, scope, chain) -> {
                Exchange exchange = Exchange.sending();
                if (exchange != null) {
                    exchange.writing();
                }
                return last.execute(request, scope, chain);
            };
        }
    }
}
