package io.reprise.bench.storm;

import java.util.Map;
import java.util.function.Consumer;

/** The way from one process to the next tier. */
@FunctionalInterface
interface Downstream {
    /** Sends one attempt. The response may come after its sender has given up, or never. */
    void send(Map<String, String> headers, Consumer<Response> onResponse);
}
