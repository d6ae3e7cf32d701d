package io.reprise.spring;

import static io.reprise.contract.Peer.DROP;
import static io.reprise.contract.Peer.RESET;
import static io.reprise.contract.Peer.SILENCE;
import static io.reprise.contract.Peer.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;

import io.reprise.chain.Marks;
import io.reprise.contract.Driver;
import io.reprise.contract.HttpContract;
import io.reprise.contract.Peer;
import io.reprise.decision.Reason;
import io.reprise.policy.Layer;
import io.reprise.policy.Mode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The contract, with what happens instead on the transports that cannot keep all of it. */
abstract class BlockingContract extends HttpContract {
    /** An interrupt does not reach a thread that is reading a plain socket. */
    abstract static class OnPlainSockets extends BlockingContract {
        @Test
        @Override
        public void cancellingReachesTheAttemptInFlight() throws Exception {
            warmUp();
            events.clear();
            Peer peer = peer(SILENCE);
            Runnable cancel = client(policy -> policy.attemptTimeout(SHORT)).start(request("GET", peer));
            eventually(() -> peer.seen.size() == 1);
            cancel.run();
            eventually(() -> peer.open.get() == 0 && !events.isEmpty());
            assertEnded(1, Reason.CANCELLED);
        }
    }

    abstract static class OnApache extends OnPlainSockets {
        /** Observing changes nothing, so the client keeps the one retry that it has always made. */
        @Test
        @Override
        public void observeModeNeitherRetriesNorTouchesHeaders() throws Exception {
            Peer peer = peer(status(503));
            client(KEYED.andThen(policy -> policy.mode(Mode.OBSERVE)))
                    .send(request("POST", peer).header(Marks.RETRY, "7"));
            assertThat(peer.header(Marks.RETRY)).containsExactly("7", "7");
            assertThat(peer.header("Idempotency-Key")).containsOnlyNulls();
            assertEnded(1, Reason.OBSERVED);
        }

        @Test
        void aFailureToConnectAfterARedirectDoesNotRepeatThePost() throws Exception {
            Peer peer = peer(status(303, "Location: " + nobodyListens()));
            assertThatException().isThrownBy(() -> client().send(request("POST", peer)));
            assertThat(peer.seen).hasSize(1);
            assertEnded(1, Reason.OUTCOME_UNKNOWN);
        }
    }

    abstract static class OnUrlConnection extends OnPlainSockets {
        @ParameterizedTest
        @CsvSource({"GET, 1", "GET, 2", "GET, 5", "PUT, 2"})
        @Override
        public void droppedConnectionsCauseNoHiddenResends(String method, int retries) throws Exception {
            assertResendsAreCounted(method, retries);
        }

        /** It cannot send a PATCH at all. */
        @ParameterizedTest
        @CsvSource({
            "GATEWAY, GATEWAY, GET, 2",
            "GATEWAY, GATEWAY, PUT, 1",
            "SERVICE, SERVICE, DELETE, 3",
            "SERVICE, SERVICE, POST, 1"
        })
        @Override
        public void layersAndMethodDecideTheAttempts(Layer own, Layer governing, String method, int attempts)
                throws Exception {
            super.layersAndMethodDecideTheAttempts(own, governing, method, attempts);
        }
    }

    /** A read is sent in pairs, each counted as two, so an odd allowance is passed by one. */
    void assertResendsAreCounted(String method, int retries) throws Exception {
        int allowed = retries + 1;
        for (Peer.Reply loss : List.of(DROP, RESET)) {
            Peer peer = peer(loss);
            assertThatException()
                    .isThrownBy(() -> client(policy -> policy.retries(retries)).send(request(method, peer)));
            assertThat(peer.seen).hasSize(method.equals("GET") ? allowed + allowed % 2 : allowed);
        }
    }

    @Test
    void aPostWithNoBodyWhoseReplyIsLostIsNotSentAgain() throws Exception {
        Peer peer = peer(DROP);
        assertThatException()
                .isThrownBy(() -> client().send(new Driver.Request("POST", peer.uri("/"), List.of(), null, null)));
        assertThat(peer.seen).hasSize(1);
    }
}
