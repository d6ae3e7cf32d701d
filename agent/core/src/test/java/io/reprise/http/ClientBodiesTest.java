package io.reprise.http;

import static io.reprise.http.Peer.DROP;
import static io.reprise.http.Peer.answer;
import static io.reprise.http.Peer.partial;
import static io.reprise.http.Peer.status;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reprise.decision.Reason;
import io.reprise.policy.Backoff;
import io.reprise.policy.Jitter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.HttpResponse.BodySubscribers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ClientBodiesTest extends ClientFixture {
    /** More than is read ahead, and no two lines alike. */
    private static final String LARGE =
            Stream.iterate(0, n -> n + 1).limit(100_000).map(n -> n + "\n").collect(Collectors.joining());

    @TempDir
    Path directory;

    @ParameterizedTest
    @EnumSource
    void stringsBytesAndFilesAreSentAgainByteForByte(Way way) throws Exception {
        Path file = Files.writeString(directory.resolve("upload"), LARGE);
        for (BodyPublisher body : List.of(
                BodyPublishers.ofString(LARGE),
                BodyPublishers.ofByteArray(LARGE.getBytes(UTF_8)),
                BodyPublishers.ofFile(file))) {
            Peer peer = peer(status(503), DROP, status(200));
            assertThat(way.send(client(), get(peer).PUT(body)).statusCode()).isEqualTo(200);
            assertThat(peer.seen).hasSize(3).allMatch(seen -> seen.body().equals(LARGE));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aBodyThatMayBeDrainedIsSentOnce(Way way) throws Exception {
        InputStream stream = new ByteArrayInputStream("once".getBytes(UTF_8));
        var chunks = List.of("once".getBytes(UTF_8)).iterator();
        for (BodyPublisher body :
                List.of(BodyPublishers.ofInputStream(() -> stream), BodyPublishers.ofByteArrays(() -> chunks))) {
            Peer peer = peer(status(503), status(200));
            assertThat(way.send(client(), get(peer).PUT(body)).body()).isEqualTo("body of 503");
            assertThat(peer.seen).extracting(Peer.Seen::body).containsExactly("once");
            assertEnded(1, Reason.UNSAFE_TO_REPEAT);
        }
    }

    @Test
    void aStreamThatWasNeverOpenedIsStillRetried() throws Exception {
        HttpRequest.Builder upload = HttpRequest.newBuilder(nobodyListens())
                .POST(BodyPublishers.ofInputStream(InputStream::nullInputStream));
        assertThatThrownBy(() -> Way.SEND.send(client(), upload)).isInstanceOf(ConnectException.class);
        assertEnded(3, Reason.RETRIES_USED_UP);
    }

    @ParameterizedTest
    @EnumSource
    void aFileThatChangesBetweenAttemptsNeverArrivesWhole(Way way) throws Exception {
        Path file = Files.writeString(directory.resolve("upload"), "a" + LARGE);
        Peer.Reply edit = socket -> Files.writeString(file, "b" + LARGE);
        Peer peer = peer(edit.then(status(503)), status(200));

        assertThatThrownBy(() -> way.send(client(), get(peer).PUT(BodyPublishers.ofFile(file))))
                .hasMessageContaining("file changed");

        eventually(() -> peer.open.get() <= 1);
        assertThat(peer.seen).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void theHandlerSeesOnlyTheLastResponse(Way way) throws Exception {
        for (int last : List.of(200, 503)) {
            Peer peer = peer(answer(503, LARGE + LARGE), status(502), answer(last, LARGE));
            Path file = Files.createTempFile(directory, "download", "");
            AtomicInteger asked = new AtomicInteger();
            BodyHandler<Path> appending = info -> {
                asked.incrementAndGet();
                return BodySubscribers.ofFile(file, StandardOpenOption.WRITE, StandardOpenOption.APPEND);
            };

            assertThat(way.send(client(), get(peer), appending).body()).isEqualTo(file);

            assertThat(Files.readString(file).equals(LARGE)).isTrue();
            assertThat(asked).hasValue(1);
        }
    }

    @ParameterizedTest
    @EnumSource
    void theLastFailureIsReadableByEveryKindOfHandler(Way way) throws Exception {
        for (String body : List.of("", "small\n", LARGE)) {
            HttpRequest.Builder request = get(peer(answer(503, body)));
            ByteArrayOutputStream consumed = new ByteArrayOutputStream();
            way.send(
                    client(),
                    request,
                    BodyHandlers.ofByteArrayConsumer(bytes -> bytes.ifPresent(consumed::writeBytes)));
            var subscriber = BodySubscribers.ofString(UTF_8);
            way.send(client(), request, BodyHandlers.fromSubscriber(subscriber));
            var published = BodySubscribers.ofString(UTF_8);
            way.send(client(), request, BodyHandlers.ofPublisher()).body().subscribe(published);
            BodyHandler<String> blocking =
                    info -> BodySubscribers.mapping(BodySubscribers.ofInputStream(), ClientBodiesTest::read);

            assertThat(List.of(
                            consumed.toString(UTF_8),
                            subscriber.getBody().toCompletableFuture().get(),
                            published.getBody().toCompletableFuture().get(),
                            way.send(client(), request, blocking).body(),
                            read(way.send(client(), request, BodyHandlers.ofInputStream())
                                    .body()),
                            way.send(client(), request, BodyHandlers.ofLines())
                                    .body()
                                    .map(line -> line + "\n")
                                    .collect(Collectors.joining())))
                    .allMatch(body::equals);
        }
    }

    @ParameterizedTest
    @EnumSource
    void discardedResponsesGiveUpTheirConnections(Way way) throws Exception {
        for (BodyHandler<?> handler : List.<BodyHandler<?>>of(
                BodyHandlers.ofInputStream(),
                BodyHandlers.ofLines(),
                BodyHandlers.ofPublisher(),
                BodyHandlers.ofString())) {
            Peer peer = peer(partial(503, "endless", 1000), partial(503, LARGE, 9_000_000), answer(200, ""));
            assertThat(way.send(client(), get(peer), handler).statusCode()).isEqualTo(200);
            eventually(() -> peer.open.get() == 1);
        }
    }

    @Test
    void aSmallDiscardedResponseLeavesItsConnectionForTheRetry() throws Exception {
        Peer peer = peer(status(503), status(200));
        Backoff longEnoughToReadIt = Backoff.fixed(Duration.ofMillis(300)).withJitter(Jitter.NONE);
        Way.SEND.send(client(policy -> policy.backoff(longEnoughToReadIt)), get(peer), BodyHandlers.ofInputStream());
        assertThat(peer.connections).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void aBodyCutShortIsRetriedOnlyIfNobodyHasSeenIt(Way way) throws Exception {
        Peer.Reply cutShort = partial(200, "the first half", 28).then(DROP);
        assertThat(way.send(client(), get(peer(cutShort, answer(200, "whole")))).body())
                .isEqualTo("whole");

        Peer peer = peer(cutShort, answer(200, "whole"));
        assertThatThrownBy(() -> way.send(client(), get(peer), BodyHandlers.ofFile(directory.resolve("download"))))
                .isInstanceOf(IOException.class);
        assertThat(peer.seen).hasSize(1);
        assertEnded(1, Reason.UNSAFE_TO_REPEAT);
    }

    @ParameterizedTest
    @EnumSource
    void aHandlerThatThrowsFailsTheCallAndFreesTheConnection(Way way) throws Exception {
        Peer peer = peer(partial(404, "endless", 1000));
        BodyHandler<String> broken = info -> {
            throw new IllegalArgumentException("no such body");
        };
        assertThatThrownBy(() -> way.send(client(), get(peer), broken)).isInstanceOf(IllegalArgumentException.class);
        eventually(() -> peer.open.get() == 0);
    }

    @Test
    void closingAStreamClosesItsConnection() throws Exception {
        Peer peer = peer(partial(200, "endless", 1000));
        Way.SEND.send(client(), get(peer), BodyHandlers.ofInputStream()).body().close();
        eventually(() -> peer.open.get() == 0);
    }

    private static String read(InputStream in) {
        try (in) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
