package io.reprise.bench.adapters;

import io.reprise.Reprise;
import io.reprise.okhttp.RepriseOkHttp;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.concurrent.Callable;
import okhttp3.Call;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okhttp3.ResponseBody;
import okio.BufferedSink;
import okio.Okio;
import org.jspecify.annotations.Nullable;

/** An interceptor answers, so the adapter's network interceptor, which needs a connection, is not timed. */
final class OkHttpCase implements Case, Transfer {
    private final Request request =
            new Request.Builder().url("http://inventory/stock").build();
    private final OkHttpClient stubbed = new OkHttpClient.Builder()
            .addInterceptor(chain -> new Response.Builder()
                    .request(chain.request())
                    .protocol(Protocol.HTTP_1_1)
                    .code(200)
                    .message("OK")
                    .body(ResponseBody.EMPTY)
                    .build())
            .build();

    @Override
    public Callable<?> bare() {
        return () -> stubbed.newCall(request).execute();
    }

    @Override
    public Callable<?> reprise(Reprise reprise) {
        Call.Factory client = RepriseOkHttp.wrap(reprise, stubbed);
        return () -> client.newCall(request).execute();
    }

    @Override
    public void upload(Reprise reprise, URI uri, InputStream body) throws IOException {
        RequestBody streamed = new RequestBody() {
            @Override
            public @Nullable MediaType contentType() {
                return null;
            }

            @Override
            public void writeTo(BufferedSink sink) throws IOException {
                sink.writeAll(Okio.source(body));
            }
        };
        send(reprise, new Request.Builder().url(uri.toString()).put(streamed)).close();
    }

    @Override
    public long download(Reprise reprise, URI uri) throws IOException {
        return LargeBodies.count(
                send(reprise, new Request.Builder().url(uri.toString())).body().byteStream());
    }

    private static Response send(Reprise reprise, Request.Builder request) throws IOException {
        return RepriseOkHttp.wrap(reprise, new OkHttpClient())
                .newCall(request.build())
                .execute();
    }
}
