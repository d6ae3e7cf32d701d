package io.reprise.servlet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.reprise.Reprise;
import io.reprise.chain.Chain;
import io.reprise.chain.Marks;
import io.reprise.policy.Backoff;
import io.reprise.policy.Layer;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the filter does in any container. {@code /error} is the error page for 502. */
@Timeout(30)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class RepriseFilterContract {
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final AtomicInteger attempts = new AtomicInteger();
    private final List<AutoCloseable> containers = new ArrayList<>();
    private final Reprise service = agent(Layer.SERVICE);
    private volatile Handler handler;
    private URI serviceUri;
    private URI gatewayUri;

    /** Starts a container on a free loopback port, and returns the port. */
    abstract int start(Consumer<ServletContext> setUp, List<AutoCloseable> toClose) throws Exception;

    @BeforeAll
    void startContainers() throws Exception {
        serviceUri = serve(service);
        gatewayUri = serve(agent(Layer.GATEWAY));
    }

    @AfterAll
    void stopContainers() throws Exception {
        for (AutoCloseable each : containers) {
            each.close();
        }
    }

    @BeforeEach
    void forgetAttempts() {
        attempts.set(0);
    }

    @Test
    void marksComeInAndDoNotLeakToTheNextRequest() throws Exception {
        Handler failing = (request, response) -> callAndFail();

        assertThat(outcomeOf(failing, "Reprise-Retry", "1")).isEqualTo("503");
        assertThat(attempts).hasValue(1);
        assertThat(outcomeOf(failing)).isEqualTo("503 spent");
        assertThat(attempts).hasValue(4);
    }

    @Test
    void theDeadlineComesIn() throws Exception {
        handler = (request, response) -> response.getWriter()
                .print(service.target("stock")
                        .call(attempt -> attempt.timeLeft().orElseThrow())
                        .toMillis());
        assertThat(Long.parseLong(
                        send(serviceUri, "Reprise-Timeout-Ms", "20000").body()))
                .isBetween(10_000L, 20_000L);
    }

    @Test
    void everyWayOfFailingIsMarkedAndSuccessIsNot() throws Exception {
        assertThat(outcomeOf(afterAWrite((request, response) -> response.sendError(503))))
                .isEqualTo("503 spent");
        assertThat(outcomeOf(afterAWrite((request, response) -> response.sendError(429, "later"))))
                .isEqualTo("429 spent");
        assertThat(outcomeOf(afterAWrite((request, response) -> response.setStatus(201))))
                .isEqualTo("201");
        assertThat(outcomeOf((request, response) -> response.sendError(503))).isEqualTo("503");
        assertThat(outcomeOf((request, response) -> {
                    response.setStatus(503);
                    write();
                    response.getOutputStream().write(new byte[200_000]);
                }))
                .isEqualTo("503 spent");
    }

    @Test
    void aBugLeavesAs500WithTheMarkIfItIsDue() throws Exception {
        Handler bug = (request, response) -> {
            throw new IllegalStateException("a bug");
        };
        assertThat(outcomeOf(bug)).isEqualTo("500");
        assertThat(outcomeOf(afterAWrite(bug))).isEqualTo("500 spent");
    }

    @Test
    void anErrorPageThatStartsAfreshKeepsTheMark() throws Exception {
        handler = afterAWrite((request, response) -> response.sendError(502));
        HttpResponse<String> response = send(serviceUri);
        assertThat(outcome(response)).isEqualTo("502 spent");
        assertThat(response.body()).isEqualTo("sorry");
    }

    @Test
    void anAsynchronousTaskRunsOnBehalfOfItsRequest() throws Exception {
        Handler later = (request, response) -> request.startAsync().start(() -> unchecked(this::callAndFail));

        assertThat(outcomeOf(later, "Reprise-Retry", "1")).isEqualTo("503");
        assertThat(attempts).hasValue(1);
        assertThat(outcomeOf(later)).isEqualTo("503 spent");
    }

    @Test
    void anAnswerFromAnotherThreadIsMarked() throws Exception {
        assertThat(outcomeOf((request, response) -> {
                    AsyncContext async = request.startAsync();
                    new Thread(Chain.bind(() -> {
                                write();
                                ((HttpServletResponse) async.getResponse()).setStatus(504);
                                async.complete();
                            }))
                            .start();
                }))
                .isEqualTo("504 spent");
    }

    @Test
    void anAsynchronousDispatchStaysInTheChain() throws Exception {
        Handler dispatching = (request, response) -> {
            if (request.getDispatcherType() == DispatcherType.ASYNC) {
                callAndFail();
            }
            request.startAsync().dispatch();
        };
        assertThat(outcomeOf(dispatching, "Reprise-Retry", "1")).isEqualTo("503");
        assertThat(attempts).hasValue(1);
        assertThat(outcomeOf(dispatching)).isEqualTo("503 spent");
    }

    @Test
    void anAsynchronousTimeoutOrThrowAfterAWriteIsMarked() throws Exception {
        assertThat(outcomeOf(
                        afterAWrite((request, response) -> request.startAsync().setTimeout(1))))
                .isEqualTo("500 spent");
        assertThat(outcomeOf(afterAWrite((request, response) -> {
                    request.startAsync();
                    throw new IllegalStateException("a bug");
                })))
                .isEqualTo("500 spent");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theContextEndsWithTheResponse(boolean async) throws Exception {
        AtomicReference<Runnable> later = new AtomicReference<>();
        AtomicBoolean bound = new AtomicBoolean(true);
        outcomeOf(
                (request, response) -> {
                    later.set(Chain.bind(() -> bound.set(service.target("stock")
                            .call(attempt -> attempt.timeLeft().isPresent()))));
                    if (async) {
                        request.startAsync().complete();
                    }
                },
                "Reprise-Timeout-Ms",
                "20000");

        await().until(() -> {
            later.get().run();
            return !bound.get();
        });
    }

    @Test
    void aGatewayIgnoresAndStripsMarks() throws Exception {
        List<String> visible = new CopyOnWriteArrayList<>();
        handler = (request, response) -> {
            visible.addAll(Collections.list(request.getHeaderNames()));
            response.addHeader("reprise-spent", "1");
            callAndFail();
        };

        assertThat(outcome(send(gatewayUri, "Reprise-Retry", "1"))).isEqualTo("503");
        assertThat(attempts).hasValue(3);
        assertThat(visible).isNotEmpty().noneMatch(Marks::isMark);
    }

    private Void callAndFail() throws IOException {
        // A fresh agent has a full budget. The request's context belongs to the thread, whichever agent calls.
        return agent(Layer.SERVICE).target("stock").call(() -> {
            attempts.incrementAndGet();
            throw new IOException("Connection reset");
        });
    }

    private void write() {
        service.target("stock").write("key", attempt -> "done");
    }

    private Handler afterAWrite(Handler next) {
        return (request, response) -> {
            write();
            next.handle(request, response);
        };
    }

    private static void unchecked(Callable<?> work) {
        try {
            work.call();
        } catch (Exception e) {
            throw new CompletionException(e);
        }
    }

    private String outcomeOf(Handler next, String... headers) throws Exception {
        handler = next;
        return outcome(send(serviceUri, headers));
    }

    private HttpResponse<String> send(URI uri, String... headers) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(uri);
        return client.send((headers.length == 0 ? request : request.headers(headers)).build(), BodyHandlers.ofString());
    }

    private static String outcome(HttpResponse<?> response) {
        return response.statusCode()
                + response.headers()
                        .firstValue(Marks.SPENT)
                        .map(set -> " spent")
                        .orElse("");
    }

    private static Reprise agent(Layer layer) {
        return Reprise.builder()
                .service("orders")
                .server((String) null)
                .layer(layer)
                .policy("stock", policy -> policy.backoff(Backoff.fixed(Duration.ofMillis(1))))
                .build();
    }

    private URI serve(Reprise agent) throws Exception {
        Consumer<ServletContext> setUp = context -> {
            RepriseFilter.install(context, agent);
            var servlet = context.addServlet("shop", new Shop());
            servlet.setAsyncSupported(true);
            servlet.addMapping("/*");
        };
        return URI.create("http://127.0.0.1:" + start(setUp, containers) + "/orders");
    }

    private final class Shop extends HttpServlet {
        @Override
        protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
            if (request.getDispatcherType() == DispatcherType.ERROR) {
                response.reset();
                response.setStatus(502);
                response.getWriter().print("sorry");
                response.flushBuffer();
            } else {
                handler.handle(request, response);
            }
        }
    }

    private interface Handler {
        void handle(HttpServletRequest request, HttpServletResponse response) throws IOException;
    }
}
