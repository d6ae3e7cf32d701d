package io.reprise.quarkus;

import io.quarkus.rest.client.reactive.ReactiveClientHeadersFactory;
import io.quarkus.rest.client.reactive.Url;
import io.reprise.method.Retry;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HEAD;
import jakarta.ws.rs.OPTIONS;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.MultivaluedHashMap;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.core.Response;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Supplier;
import org.eclipse.microprofile.rest.client.annotation.RegisterClientHeaders;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

@Retry(target = "stock")
@RegisterRestClient(baseUri = "http://stock.invalid")
@RegisterClientHeaders(StockClient.Headers.class)
public interface StockClient {
    @GET
    Response blockingGet(@Url String url);

    @HEAD
    Response blockingHead(@Url String url);

    @OPTIONS
    Response blockingOptions(@Url String url);

    @DELETE
    Response blockingDelete(@Url String url);

    @PUT
    Response blockingPut(@Url String url, String body);

    @POST
    Response blockingPost(@Url String url, String body);

    @PATCH
    Response blockingPatch(@Url String url, String body);

    @PUT
    Response blockingStream(@Url String url, InputStream body);

    @GET
    @Path("/é/{id}/peek")
    Response blockingPeek(@Url String url, @PathParam("id") String id);

    @GET
    Uni<Response> uniGet(@Url String url);

    @HEAD
    Uni<Response> uniHead(@Url String url);

    @OPTIONS
    Uni<Response> uniOptions(@Url String url);

    @DELETE
    Uni<Response> uniDelete(@Url String url);

    @PUT
    Uni<Response> uniPut(@Url String url, String body);

    @POST
    Uni<Response> uniPost(@Url String url, String body);

    @PATCH
    Uni<Response> uniPatch(@Url String url, String body);

    @PUT
    Uni<Response> uniStream(@Url String url, InputStream body);

    @GET
    @Path("/é/{id}/peek")
    Uni<Response> uniPeek(@Url String url, @PathParam("id") String id);

    @GET
    CompletionStage<String> later(@Url String url);

    @GET
    InputStream download(@Url String url);

    @GET
    @Retry(target = "stock", fallback = "unknown")
    Uni<String> level(@Url String url);

    default Uni<String> unknown() {
        return Uni.createFrom().item("unknown");
    }

    /** It moves the request to another thread, as a filter that fetches a token does. */
    class Headers extends ReactiveClientHeadersFactory {
        static volatile Supplier<List<Map.Entry<String, String>>> next = List::of;

        @Override
        public Uni<MultivaluedMap<String, String>> getHeaders(
                MultivaluedMap<String, String> incoming, MultivaluedMap<String, String> outgoing) {
            MultivaluedMap<String, String> headers = new MultivaluedHashMap<>();
            next.get().forEach(header -> headers.add(header.getKey(), header.getValue()));
            return Uni.createFrom().item(headers).emitOn(ForkJoinPool.commonPool());
        }
    }
}
