package io.reprise.server.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.grpc.CallOptions;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.inprocess.InProcessChannelBuilder;
import io.grpc.inprocess.InProcessServerBuilder;
import io.grpc.stub.ClientCalls;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** A grpc-java channel with a service config, calling a server that always fails. */
public final class RealGrpc {
    private static final MethodDescriptor.Marshaller<String> NOTHING = new MethodDescriptor.Marshaller<>() {
        @Override
        public InputStream stream(String value) {
            return new ByteArrayInputStream(new byte[0]);
        }

        @Override
        public String parse(InputStream stream) {
            return "";
        }
    };

    private RealGrpc() {}

    /** How many attempts one call makes. Throws if grpc-java refuses the config. */
    public static int attempts(String config, String fullMethod, Status failure) throws IOException {
        MethodDescriptor<String, String> method = MethodDescriptor.newBuilder(NOTHING, NOTHING)
                .setType(MethodDescriptor.MethodType.UNARY)
                .setFullMethodName(fullMethod)
                .build();
        AtomicInteger attempts = new AtomicInteger();
        String name = InProcessServerBuilder.generateName();
        Map<String, Object> parsed = new ObjectMapper().readValue(config, new TypeReference<>() {});
        ManagedChannel channel = InProcessChannelBuilder.forName(name)
                .defaultServiceConfig(withDoubles(parsed))
                .enableRetry()
                .build();
        Server server = InProcessServerBuilder.forName(name)
                .addService(ServerServiceDefinition.builder(method.getServiceName())
                        .addMethod(method, (call, headers) -> {
                            attempts.incrementAndGet();
                            call.close(failure, new Metadata());
                            return new ServerCall.Listener<>() {};
                        })
                        .build())
                .build()
                .start();
        try {
            assertThatThrownBy(() -> ClientCalls.blockingUnaryCall(channel, method, CallOptions.DEFAULT, ""))
                    .isInstanceOfSatisfying(
                            StatusRuntimeException.class,
                            e -> assertThat(e.getStatus().getCode()).isEqualTo(failure.getCode()));
            return attempts.get();
        } finally {
            channel.shutdownNow();
            server.shutdownNow();
        }
    }

    /** grpc-java takes numbers only as doubles. */
    private static Map<String, Object> withDoubles(Map<?, ?> map) {
        Map<String, Object> copy = new HashMap<>();
        map.forEach((key, value) -> copy.put((String) key, withDouble(value)));
        return copy;
    }

    private static Object withDouble(Object value) {
        if (value instanceof Map<?, ?> map) {
            return withDoubles(map);
        }
        if (value instanceof List<?> list) {
            return list.stream().map(RealGrpc::withDouble).toList();
        }
        return value instanceof Number number ? Double.valueOf(number.doubleValue()) : value;
    }
}
