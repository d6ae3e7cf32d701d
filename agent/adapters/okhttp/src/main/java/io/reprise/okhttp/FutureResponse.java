package io.reprise.okhttp;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import okhttp3.Call;
import okhttp3.Callback;
import okhttp3.Response;

/** An enqueued call as a future. Cancelling it cancels the call. */
final class FutureResponse extends CompletableFuture<Response> implements Callback {
    private final Call call;

    private FutureResponse(Call call) {
        this.call = call;
    }

    static FutureResponse enqueue(Call call) {
        FutureResponse future = new FutureResponse(call);
        call.enqueue(future);
        return future;
    }

    @Override
    public void onResponse(Call answered, Response response) {
        if (!complete(response)) {
            response.close();
        }
    }

    @Override
    public void onFailure(Call failed, IOException error) {
        completeExceptionally(error);
    }

    @Override
    public boolean cancel(boolean interrupt) {
        call.cancel();
        return super.cancel(interrupt);
    }
}
