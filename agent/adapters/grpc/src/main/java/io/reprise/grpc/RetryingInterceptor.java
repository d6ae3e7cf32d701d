package io.reprise.grpc;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.MethodDescriptor;
import io.reprise.engine.Engine;
import io.reprise.engine.Lane;
import io.reprise.engine.Target;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds each unary call's lane. */
final class RetryingInterceptor implements ClientInterceptor {
    private static final int USUAL_PORT = 443;
    private static final Pattern WITH_PORT = Pattern.compile("(.*):(\\d{1,5})");

    private final Engine engine;
    private final @Nullable Target named;

    /** An interceptor nearly always serves one channel. */
    private volatile @Nullable Address latest;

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
        Address address = latest;
        if (address == null || !address.authority.equals(authority)) {
            address = Address.of(authority);
            latest = address;
        }
        return engine.targetAt(address.host, address.port);
    }

    private record Address(String authority, String host, int port) {
        static Address of(String authority) {
            Matcher withPort = WITH_PORT.matcher(authority);
            return withPort.matches()
                    ? new Address(authority, withPort.group(1), Integer.parseInt(withPort.group(2)))
                    : new Address(authority, authority, USUAL_PORT);
        }
    }
}
