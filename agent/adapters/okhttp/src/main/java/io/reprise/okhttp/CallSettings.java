package io.reprise.okhttp;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.reprise.call.Attempt;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import kotlin.jvm.JvmClassMappingKt;
import kotlin.jvm.functions.Function0;
import kotlin.reflect.KClass;
import okhttp3.Call;
import okhttp3.EventListener;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okio.Timeout;
import org.jspecify.annotations.Nullable;

/** What a caller can set on a call, kept so that each attempt's own call gets it. */
abstract class CallSettings implements Call {
    final OkHttpClient client;
    final Request request;

    /** The latest attempt's call. */
    volatile @Nullable Call inFlight;

    private @Nullable Timeout timeout;
    private @Nullable Extras extras;

    CallSettings(OkHttpClient client, Request request) {
        this.client = client;
        this.request = request;
    }

    /** Gives an attempt's call the caller's settings and the time that the attempt has left. */
    synchronized void configure(Call call, Attempt attempt) {
        Timeout limit = call.timeout();
        if (timeout != null) {
            limit.timeout(timeout.timeoutNanos(), NANOSECONDS);
            if (timeout.hasDeadline()) {
                limit.deadlineNanoTime(timeout.deadlineNanoTime());
            }
        }
        long left = attempt.timeLeft().map(Duration::toNanos).orElse(0L);
        if (left > 0 && (limit.timeoutNanos() == 0 || left < limit.timeoutNanos())) {
            limit.timeout(left, NANOSECONDS);
        }
        if (extras != null) {
            extras.handOn.forEach(each -> each.accept(call));
        }
        inFlight = call;
    }

    @Override
    public synchronized Timeout timeout() {
        if (timeout == null) {
            timeout = new Timeout().timeout(client.callTimeoutMillis(), MILLISECONDS);
        }
        return timeout;
    }

    @Override
    public abstract Call clone();

    // The rest exists only in OkHttp 5.

    @Override
    public synchronized void addEventListener(EventListener listener) {
        handOn(call -> call.addEventListener(listener));
    }

    @Override
    public <T> @Nullable T tag(KClass<T> type) {
        return tag(JvmClassMappingKt.getJavaObjectType(type));
    }

    @Override
    public synchronized <T> @Nullable T tag(Class<? extends T> type) {
        Object own = extras == null ? null : extras.tags.get(type);
        Call call = inFlight;
        return own != null ? type.cast(own) : call != null ? call.tag(type) : request.tag(type);
    }

    @Override
    public <T> T tag(KClass<T> type, Function0<? extends T> computeIfAbsent) {
        return tag(JvmClassMappingKt.getJavaObjectType(type), computeIfAbsent);
    }

    @Override
    public synchronized <T> T tag(Class<T> type, Function0<? extends T> computeIfAbsent) {
        T known = tag(type);
        T value = known != null ? known : computeIfAbsent.invoke();
        handOn(call -> call.tag(type, () -> value)).tags.put(type, value);
        return value;
    }

    private Extras handOn(Consumer<Call> setting) {
        if (extras == null) {
            extras = new Extras(new HashMap<>(), new ArrayList<>());
        }
        extras.handOn.add(setting);
        Call call = inFlight;
        if (call != null) {
            setting.accept(call);
        }
        return extras;
    }

    /** Made only when needed, since most calls have none. */
    private record Extras(Map<Class<?>, Object> tags, List<Consumer<Call>> handOn) {}
}
