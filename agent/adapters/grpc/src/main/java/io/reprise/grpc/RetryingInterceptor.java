package io.reprise.grpc;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.MethodDescriptor;
import io.reprise.engine.Engine;
import io.reprise.engine.Lane;
import io.reprise.engine.Target;
import org.jspecify.annotations.Nullable;

/** Finds each unary call's lane. */
final class RetryingInterceptor implements ClientInterceptor {
    private static final int USUAL_PORT = 443;

    private final Engine engine;
    private final @Nullable Target named;

    RetryingInterceptor(Engine engine, @Nullable Target named) {
        this.engine = engine;
        this.named = named;
    }

    @Override
    public <Q, R> ClientCall<Q, R> interceptCall(MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
        if (method.getType() != MethodDescriptor.MethodType.UNARY) {
            return next.newCall(method, options);
        }
        Target target = named != null ? named : targetAt(next.authority());
        // As the call appears in HTTP/2, so that one kind of match serves both.
        Lane lane = target.laneMatching("POST", "/" + method.getFullMethodName());
        return new RetryingCall<>(lane, engine.settings().time(), new Request<>(method, options, next));
    }

    private Target targetAt(String authority) {
        int colon = authority.lastIndexOf(':');
        String port = authority.substring(colon + 1);
        boolean hasPort = colon >= 0
                && port.length() <= 5
                && !port.isEmpty()
                && port.chars().allMatch(Character::isDigit);
        return hasPort
                ? engine.targetAt(authority.substring(0, colon), Integer.parseInt(port))
                : engine.targetAt(authority, USUAL_PORT);
    }
}
