package io.reprise.okhttp;

import static io.reprise.contract.Peer.DROP;
import static io.reprise.contract.Peer.SILENCE;
import static io.reprise.contract.Peer.status;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.reprise.contract.HttpFixture;
import io.reprise.contract.Peer;
import io.reprise.decision.Reason;
import io.reprise.okhttp.OkHttpContractTest.StreamBody;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import okhttp3.Call;
import okhttp3.EventListener;
import okhttp3.MultipartBody;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okhttp3.ResponseBody;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import retrofit2.Retrofit;
import retrofit2.http.GET;

/** What is particular to OkHttp. */
class OkHttpTest extends HttpFixture {
    private static final RequestBody ORDER = RequestBody.create("order".getBytes(UTF_8));

    private final OkHttpClient bare = new OkHttpClient();
    private final Call.Factory client = RepriseOkHttp.wrap(agent(QUICK), bare);

    private static Request.Builder to(Peer peer) {
        return new Request.Builder().url(peer.uri("/").toString());
    }

    private static int statusOf(Call.Factory client, Request.Builder request) throws IOException {
        try (Response response = client.newCall(request.build()).execute()) {
            response.body().string();
            return response.code();
        }
    }

    @Test
    void aPostGetsPastEveryPooledConnectionThatThePeerHasClosed() throws Exception {
        Peer peer = peer(status(200), status(200), status(200), status(201));
        List<Response> open = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            open.add(client.newCall(to(peer).build()).execute());
        }
        open.forEach(Response::close);
        for (var connection : peer.connections) {
            connection.close();
        }
        await().pollDelay(Duration.ofMillis(30)).until(() -> peer.open.get() == 0);
        assertThat(bare.connectionPool().idleConnectionCount()).isEqualTo(3);

        assertThat(statusOf(client, to(peer).post(ORDER))).isEqualTo(201);

        assertThat(peer.seen).hasSize(4);
        assertThat(events).isEmpty();
    }

    @Test
    void aHostsNextAddressIsTriedWithinOneAttempt() throws Exception {
        Peer peer = peer(status(201));
        InetAddress down = InetAddress.getByAddress(new byte[] {127, 0, 0, 2});
        OkHttpClient twoAddresses = bare.newBuilder()
                .dns(host -> List.of(down, InetAddress.getLoopbackAddress()))
                .eventListener(new EventListener() {
                    @Override
                    public void connectStart(Call call, InetSocketAddress address, Proxy proxy) {
                        if (address.getAddress().equals(down)) {
                            OkHttpTest.<RuntimeException>refuse();
                        }
                    }
                })
                .build();
        Request.Builder post = new Request.Builder()
                .url("http://stock:" + peer.uri("/").getPort())
                .post(ORDER);

        assertThat(statusOf(RepriseOkHttp.wrap(agent(QUICK), twoAddresses), post))
                .isEqualTo(201);
        assertThat(events).isEmpty();
    }

    /** As the network would, before a packet is sent. */
    @SuppressWarnings("unchecked") // OkHttp is Kotlin, which has no checked exceptions.
    private static <E extends Exception> void refuse() throws E {
        throw (E) new ConnectException("Connection refused");
    }

    @Test
    void aConnectErrorAfterARedirectProvesNothing() throws Exception {
        Peer peer = peer(status(303, "Location: " + nobodyListens()));
        assertThatThrownBy(() -> statusOf(client, to(peer).post(ORDER))).isInstanceOf(ConnectException.class);
        assertThat(peer.seen).hasSize(1);
        assertEnded(1, Reason.OUTCOME_UNKNOWN);
    }

    @Test
    void theCallerSeesTheHeadersAndExceptionThatOkHttpGot() throws Exception {
        try (Response with = client.newCall(
                                to(peer(status(503, "Retry-After: 0"))).build())
                        .execute();
                Response without = client.newCall(to(peer(status(408))).build()).execute()) {
            assertThat(with.header("Retry-After")).isEqualTo("0");
            assertThat(without.header("Retry-After")).isNull();
        }
        assertThatThrownBy(() -> statusOf(client, to(peer(DROP)))).hasMessageContaining("unexpected end of stream");
    }

    @Test
    void aStreamIsSentOnceEvenInsideAFormOrWithALength() throws Exception {
        RequestBody measured = new StreamBody(new ByteArrayInputStream(new byte[4])) {
            @Override
            public long contentLength() throws IOException {
                return stream.available();
            }
        };
        RequestBody form = new MultipartBody.Builder()
                .addPart(new StreamBody(new ByteArrayInputStream(new byte[4])))
                .build();
        for (RequestBody body : List.of(measured, form)) {
            assertThat(statusOf(client, to(peer(status(503), status(200))).put(body)))
                    .isEqualTo(503);
            assertEnded(1, Reason.UNSAFE_TO_REPEAT);
        }
    }

    @Test
    void anEnqueuedCallLeavesTheDispatcherWhileItWaits() throws Exception {
        Call call = RepriseOkHttp.wrap(agent(LONG_WAIT), bare)
                .newCall(to(peer(status(503))).build());
        CompletableFuture<Response> answer = FutureResponse.enqueue(call);

        eventually(() -> events.size() == 1 && bare.dispatcher().runningCallsCount() == 0);

        call.cancel();
        assertThatThrownBy(answer::get).cause().isInstanceOf(IOException.class).hasMessage("Canceled");
    }

    @Test
    void cancellingABlockedCallLeavesItsThreadUninterrupted() throws Exception {
        Call call = RepriseOkHttp.wrap(agent(LONG_WAIT), bare)
                .newCall(to(peer(status(503))).build());
        FutureTask<Boolean> interrupted = new FutureTask<>(() -> {
            assertThatThrownBy(call::execute).hasMessage("Canceled");
            return Thread.currentThread().isInterrupted();
        });
        new Thread(interrupted).start();
        eventually(() -> events.size() == 1);

        call.cancel();

        assertThat(interrupted.get()).isFalse();
    }

    @Test
    void anInterruptInABackoffThrowsAndKeepsTheFlag() throws Exception {
        var interrupting = agent().policy("stock", LONG_WAIT)
                .listener(event -> Thread.currentThread().interrupt());
        Call.Factory waiting = RepriseOkHttp.wrap(interrupting.build(), "stock", bare);

        assertThatThrownBy(() -> statusOf(waiting, to(peer(status(503))))).isInstanceOf(InterruptedIOException.class);

        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void theDispatchersCancelAllIsNotRetried() throws Exception {
        Peer peer = peer(SILENCE);
        CompletableFuture<Response> answer = FutureResponse.enqueue(client.newCall(to(peer).build()));
        eventually(() -> peer.seen.size() == 1);

        bare.dispatcher().cancelAll();

        assertThatThrownBy(answer::get).hasCauseInstanceOf(IOException.class);
        assertEnded(1, Reason.CANCELLED);
    }

    @Test
    void theCallsOwnTimeoutAppliesToEachAttempt() throws Exception {
        statusOf(client, to(peer(status(200))));
        Call call = client.newCall(to(peer(SILENCE, status(200))).build());
        call.timeout().timeout(SHORT.toMillis(), MILLISECONDS);
        try (Response response = call.execute()) {
            assertThat(response.code()).isEqualTo(200);
        }
    }

    @Test
    @Tag("okhttp-5")
    void everyAttemptGetsTheCallsTagsAndListeners() throws Exception {
        Call call = client.newCall(to(peer(status(503))).build());
        CountDownLatch tagged = new CountDownLatch(3);
        call.tag(CountDownLatch.class, () -> tagged);
        call.addEventListener(new EventListener() {
            @Override
            public void callStart(Call attempt) {
                attempt.<CountDownLatch>tag(CountDownLatch.class).countDown();
            }
        });
        call.execute().close();
        assertThat(tagged.getCount()).isZero();
    }

    @Test
    void retrofitCallsAreRetried() throws Exception {
        Peer peer = peer(status(503), status(200));
        Stock stock = new Retrofit.Builder()
                .baseUrl(peer.uri("/").toString())
                .callFactory(client)
                .build()
                .create(Stock.class);
        assertThat(stock.level().get().string()).isEqualTo("body of 200");
    }

    interface Stock {
        @GET("level")
        CompletableFuture<ResponseBody> level();
    }
}
