package io.reprise.bench.adapters;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** Every adapter that is measured. A case that is also a {@link Transfer} is given large bodies. */
final class Cases {
    private static final Map<String, Supplier<Case>> ALL = new LinkedHashMap<>();

    static {
        ALL.put("retry-method", RetryMethodCase::new);
        ALL.put("jdk-http", JdkHttpCase::new);
        ALL.put("okhttp", OkHttpCase::new);
        ALL.put("rest-client", RestClientCase::new);
        ALL.put("web-client", WebClientCase::new);
        ALL.put("feign", FeignCase::new);
        ALL.put("grpc", GrpcCase::new);
        ALL.put("jdbc", JdbcCase::new);
        ALL.put("jdbc-transaction", JdbcCase.Transaction::new);
        ALL.put("message", MessageCase::new);
    }

    private Cases() {}

    static List<String> names() {
        return List.copyOf(ALL.keySet());
    }

    static Case named(String name) {
        return Objects.requireNonNull(ALL.get(name), name).get();
    }
}
