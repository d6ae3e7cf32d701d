package io.reprise.okhttp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reprise.Reprise;
import io.reprise.contract.Driver;
import io.reprise.contract.HttpContract;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.FutureTask;
import okhttp3.Call;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSink;
import okio.Okio;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass(name = "enqueue: {0}")
@ValueSource(booleans = {false, true})
class OkHttpContractTest extends HttpContract {
    @Parameter
    boolean enqueue;

    @Override
    protected Driver driver(Reprise reprise) {
        Call.Factory client = RepriseOkHttp.wrap(reprise, new OkHttpClient());
        return new Driver() {
            @Override
            public Answer send(Request request) throws Exception {
                return answer(client.newCall(translate(request)));
            }

            @Override
            public Runnable start(Request request) {
                Call call = client.newCall(translate(request));
                new Thread(new FutureTask<>(() -> answer(call))).start();
                return call::cancel;
            }
        };
    }

    private Driver.Answer answer(Call call) throws Exception {
        try (Response response = enqueue ? FutureResponse.enqueue(call).get() : call.execute()) {
            return new Driver.Answer(response.code(), response.body().string());
        }
    }

    private static okhttp3.Request translate(Driver.Request request) {
        okhttp3.Request.Builder builder =
                new okhttp3.Request.Builder().url(request.uri().toString());
        request.headers().forEach(header -> builder.addHeader(header.getKey(), header.getValue()));
        RequestBody body = request.stream() != null
                ? new StreamBody(request.stream())
                : request.text() != null ? RequestBody.create(request.text().getBytes(UTF_8)) : null;
        return builder.method(request.method(), body).build();
    }

    /** As people write it: with no word of being one-shot. */
    static class StreamBody extends RequestBody {
        final InputStream stream;

        StreamBody(InputStream stream) {
            this.stream = stream;
        }

        @Override
        public MediaType contentType() {
            return null;
        }

        @Override
        public void writeTo(BufferedSink sink) throws IOException {
            sink.writeAll(Okio.source(stream));
        }
    }
}
