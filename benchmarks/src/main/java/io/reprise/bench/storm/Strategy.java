package io.reprise.bench.storm;

import io.reprise.time.Timekeeper;
import java.util.Arrays;

/** What limits retries in every process of a chain. All have the same caps, timeouts and backoff. */
enum Strategy {
    REPRISE("reprise", "Reprise"),
    NO_RETRIES("no-retries", "No retries"),
    CAPS("caps", "Caps alone"),
    FINAGLE("finagle", "Finagle budget"),
    AWS_5("aws-5", "AWS SDK, cost 5"),
    AWS_14("aws-14", "AWS SDK, cost 14"),
    GRPC("grpc", "gRPC throttling"),
    GRPC_LAST_HOP("grpc-last-hop", "gRPC, last hop only");

    final String id;
    final String label;

    Strategy(String id, String label) {
        this.id = id;
        this.label = label;
    }

    static Strategy of(String id) {
        return Arrays.stream(values())
                .filter(strategy -> strategy.id.equals(id))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("must list some of "
                        + String.join(
                                ", ",
                                Arrays.stream(values()).map(each -> each.id).toList())));
    }

    /** The throttle of a process that has no agent. */
    Throttle throttle(int retries, boolean lastHop, Timekeeper time) {
        return switch (this) {
            case REPRISE, CAPS -> Throttle.NONE;
            case NO_RETRIES -> Throttle.NO_RETRIES;
            case FINAGLE -> Peers.finagle(time);
            case AWS_5 -> Peers.aws(retries, false);
            case AWS_14 -> Peers.aws(retries, true);
            case GRPC -> Peers.grpc();
            case GRPC_LAST_HOP -> lastHop ? Peers.grpc() : Throttle.NO_RETRIES;
        };
    }
}
