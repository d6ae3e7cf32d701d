package io.reprise.idempotency;

import static io.reprise.idempotency.Shop.send;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.Cookie;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways a handler reads and answers, which containers implement differently. This runs them on Tomcat. */
class ServletApiTest extends ShopFixture {
    @Test
    void replaysStatusHeadersAndTextButNoCookie() {
        shop.handler = (request, response) -> {
            response.getWriter().print("discarded");
            response.reset();
            response.setStatus(201);
            response.setContentType("text/plain;charset=UTF-8");
            response.addHeader("Link", "</a>");
            response.addHeader("Link", "</b>");
            response.addCookie(new Cookie("session", "secret"));
            response.getWriter().print(request.getReader().readLine() + " → payé 💶");
            response.getWriter().close();
            response.flushBuffer();
        };
        HttpResponse<String> first = shop.pay("k");
        HttpResponse<String> retry = shop.pay("k");

        assertThat(first.body()).isEqualTo("10 EUR → payé 💶");
        assertThat(first.headers().allValues("Link")).hasSize(2);
        assertThat(first.headers().allValues("Set-Cookie")).hasSize(1);
        assertReplayOf(first, retry);
        assertThat(retry.headers().allValues("Set-Cookie")).isEmpty();
        assertThat(shop.runs).hasValue(1);
    }

    @Test
    void headersOfEarlierFiltersAreFreshOnAReplay() {
        assertThat(shop.pay("k").headers().allValues("Request-Id"))
                .doesNotContainAnyElementsOf(shop.pay("k").headers().allValues("Request-Id"));
    }

    @Test
    void replaysErrorPagesRedirectsAndEmptyResponses() {
        shop.handler = (request, response) -> response.sendError(402, "No funds");
        HttpResponse<String> error = shop.pay("error");
        assertThat(error.body()).contains("No funds");
        assertReplayOf(error, settled("error"));

        shop.handler = (request, response) -> response.sendRedirect("/payments/1");
        assertReplayOf(shop.pay("redirect"), settled("redirect"));

        shop.handler = (request, response) -> response.setStatus(204);
        assertReplayOf(shop.pay("empty"), shop.pay("empty"));
        assertThat(shop.runs).hasValue(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Other", "Csrf"})
    void formsReachTheHandlerAndAreComparedEvenIfAnEarlierFilterReadThem(String header) {
        shop.handler = (request, response) -> response.getOutputStream()
                .write((List.of(request.getParameterValues("to")) + request.getParameter("note")).getBytes(UTF_8));
        Function<String, HttpResponse<String>> post = form -> send(shop.request("/payments?to=a", "k", form)
                .header("Content-Type", "application/x-www-form-urlencoded; charset=UTF-8")
                .header(header, "1"));

        HttpResponse<String> first = post.apply("to=b&note=caf%C3%A9+noir");
        assertThat(first.body()).isEqualTo("[a, b]café noir");
        assertReplayOf(first, post.apply("to=b&note=caf%C3%A9+noir"));
        assertRefused(post.apply("to=c&note=caf%C3%A9+noir"), 422, "key-reused");
    }

    @Test
    void uploadsAreComparedByTheirPartsWhateverTheBoundary() {
        shop.handler =
                (request, response) -> request.getPart("file").getInputStream().transferTo(response.getOutputStream());
        BiFunction<String, String, HttpResponse<String>> post = (boundary, text) -> upload("/files", boundary, text);

        HttpResponse<String> first = post.apply("one", "invoice");
        assertThat(first.body()).isEqualTo("invoice");
        assertReplayOf(first, post.apply("two", "invoice"));
        assertRefused(post.apply("one", "receipt"), 422, "key-reused");
    }

    @Test
    void aHandlerThatParsesUploadsItselfGetsTheWholeBody() {
        assertThat(upload("/raw", "one", "invoice").body()).contains("--one\r\n", "invoice", "--one--");
    }

    private HttpResponse<String> upload(String path, String boundary, String text) {
        String body = "--" + boundary + "\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a.txt\"\r\n\r\n"
                + text + "\r\n--" + boundary + "--\r\n";
        return send(shop.request(path, "k", body).header("Content-Type", "multipart/form-data; boundary=" + boundary));
    }

    @Test
    void aRequestPastTheLimitIsRefusedWithOrWithoutALength() {
        shop.use(settings().requestLimit(6));
        assertThat(shop.pay("fits").statusCode()).isEqualTo(201);
        assertRefused(send(shop.request("/payments", "k", "1234567")), 413, "request-too-large");
        var chunked = HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(new byte[7]));
        assertRefused(send(shop.request("/payments", "k", "").POST(chunked)), 413, "request-too-large");
        assertThat(shop.runs).hasValue(1);
    }

    @Test
    void aResponsePastTheLimitArrivesWholeAndIsNeitherReplayedNorRunAgain() {
        shop.use(settings().responseLimit(1000));
        shop.handler = (request, response) -> {
            for (int i = 0; i < 5000; i++) {
                response.getWriter().print("0123456789");
            }
        };
        assertThat(shop.pay("k").body()).isEqualTo("0123456789".repeat(5000));
        assertRefused(settled("k"), 500, "response-not-kept");
        assertThat(shop.runs).hasValue(1);
    }

    @Test
    void aCallerThatGaveUpGetsTheResultOnItsRetry() {
        CountDownLatch gaveUp = new CountDownLatch(1);
        shop.handler = (request, response) -> {
            gaveUp.await();
            response.getWriter().print("x".repeat(500_000));
            response.flushBuffer();
        };
        var first = shop.payLater("k");
        until(() -> shop.runs.get() == 1);
        first.cancel(true);
        gaveUp.countDown();

        assertThat(settled("k").body()).hasSize(500_000);
        assertThat(shop.runs).hasValue(1);
    }

    @Test
    void anAsynchronousHandlerHoldsItsKeyUntilItCompletes() throws Exception {
        var waiting = new CompletableFuture<AsyncContext>();
        shop.handler = (request, response) -> waiting.complete(request.startAsync());
        var first = shop.payLater("k");
        AsyncContext context = waiting.get();
        assertRefused(shop.pay("k"), 409, "key-in-flight");

        context.getResponse().setContentType("text/plain");
        context.getResponse().getWriter().print("paid");
        context.complete();
        assertThat(first.join().body()).isEqualTo("paid");
        assertReplayOf(first.join(), settled("k"));
    }

    @Test
    void replaysWhatAnAsynchronousDispatchAnswers() {
        shop.handler = (request, response) -> {
            if (request.getDispatcherType() == DispatcherType.REQUEST) {
                request.startAsync(request, response).dispatch();
            } else {
                response.setStatus(202);
                response.getOutputStream().print("dispatched");
            }
        };
        HttpResponse<String> first = shop.pay("k");
        assertThat(first.body()).isEqualTo("dispatched");
        assertReplayOf(first, settled("k"));
    }

    @Test
    void aBodyCanBeReadWithoutBlocking() {
        shop.handler = (request, response) -> {
            AsyncContext context = request.startAsync();
            ServletInputStream input = request.getInputStream();
            input.setReadListener(new ReadListener() {
                @Override
                public void onDataAvailable() throws IOException {
                    input.transferTo(response.getOutputStream());
                }

                @Override
                public void onAllDataRead() {
                    context.complete();
                }

                @Override
                public void onError(Throwable error) {}
            });
        };
        assertThat(shop.pay("k").body()).isEqualTo("10 EUR");
    }

    @Test
    void anAsynchronousTimeoutNeverFreesTheKey() {
        shop.use(settings().releaseOn(500, 503));
        // Jetty loses a timeout that fires before it has finished setting it.
        shop.handler = (request, response) -> request.startAsync().setTimeout(500);
        assertThat(shop.pay("k").statusCode()).isEqualTo(500);
        assertRefused(settled("k"), 500, "outcome-unknown");
        assertThat(shop.runs).hasValue(1);
    }
}
