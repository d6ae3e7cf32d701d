package io.reprise.grpc;

import io.grpc.ClientInterceptor;
import io.grpc.ManagedChannelBuilder;
import io.grpc.ServerInterceptor;
import io.reprise.Reprise;

/**
 * Puts unary gRPC calls under Reprise. Streams pass through untouched.
 *
 * <pre>{@code
 * ManagedChannel channel = RepriseGrpc.configure(reprise, ManagedChannelBuilder.forTarget("inventory:9000")).build();
 * Server server = ServerBuilder.forPort(9000).addService(orders).intercept(RepriseGrpc.server(reprise)).build();
 * }</pre>
 */
public final class RepriseGrpc {
    private RepriseGrpc() {}

    /**
     * Installs {@link #client(Reprise)} and switches the channel's own retries and hedging off. Interceptors added
     * before this run on every attempt; those added after it, once a call.
     */
    public static <B extends ManagedChannelBuilder<?>> B configure(Reprise reprise, B channel) {
        return install(client(reprise), channel);
    }

    /** Like {@link #configure(Reprise, ManagedChannelBuilder)}, for calls to {@code target} whatever their host. */
    public static <B extends ManagedChannelBuilder<?>> B configure(Reprise reprise, String target, B channel) {
        return install(client(reprise, target), channel);
    }

    private static <B extends ManagedChannelBuilder<?>> B install(ClientInterceptor interceptor, B channel) {
        // Unlike disableRetry, this keeps the resends of requests that no server has seen.
        channel.maxRetryAttempts(1).maxHedgedAttempts(1).intercept(interceptor);
        return channel;
    }

    /**
     * Makes each call a call to the service that lists the channel's host, or else to the host by name. It is for
     * channels that a framework builds; their own retries are counted against the policy.
     */
    public static ClientInterceptor client(Reprise reprise) {
        return new RetryingInterceptor(reprise.engine(), null);
    }

    /** Like {@link #client(Reprise)}, for calls to {@code target} whatever their host. */
    public static ClientInterceptor client(Reprise reprise, String target) {
        return new RetryingInterceptor(reprise.engine(), reprise.engine().target(target));
    }

    /** Reads each call's marks and deadline, and marks its failure. Add it last, so that it runs first. */
    public static ServerInterceptor server(Reprise reprise) {
        return new InboundInterceptor(reprise);
    }
}
