package io.reprise.okhttp;

import io.reprise.Reprise;
import io.reprise.engine.Engine;
import io.reprise.engine.Lane;
import java.util.function.Function;
import okhttp3.Call;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;

/**
 * Puts an OkHttp client's requests under their routes' policies.
 *
 * <pre>{@code
 * Call.Factory http = RepriseOkHttp.wrap(reprise, new OkHttpClient());
 * Retrofit retrofit = new Retrofit.Builder().baseUrl(url).callFactory(http).build();
 * }</pre>
 */
public final class RepriseOkHttp {
    private RepriseOkHttp() {}

    /** Every request is a call to the service that lists its host, or else to the host by name. */
    public static Call.Factory wrap(Reprise reprise, OkHttpClient client) {
        Engine engine = reprise.engine();
        return wrap(client, url -> engine.targetAt(url.host(), url.port()).lane());
    }

    /** Every request is a call to this target, whatever its host. */
    public static Call.Factory wrap(Reprise reprise, String target, OkHttpClient client) {
        Lane lane = reprise.engine().target(target).lane();
        return wrap(client, url -> lane);
    }

    private static Call.Factory wrap(OkHttpClient client, Function<HttpUrl, Lane> routes) {
        OkHttpClient guarded = ResendGuard.install(client);
        return request -> new RetryingCall(guarded, routes.apply(request.url()), request);
    }
}
