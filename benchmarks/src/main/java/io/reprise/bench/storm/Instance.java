package io.reprise.bench.storm;

import java.util.Map;
import java.util.function.Consumer;

/** One process of a calling tier. */
interface Instance {
    /** Makes {@code calls} calls one after another, and responds when one has failed or all have succeeded. */
    void serve(Map<String, String> headers, int calls, Downstream downstream, Consumer<Response> respond);
}
