package io.reprise.quarkus;

import io.reprise.Reprise;
import io.reprise.method.Retry;
import io.smallrye.common.annotation.NonBlocking;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.jboss.logging.MDC;

/** A service that calls the URL it is given, in each of the ways that Quarkus offers. */
@Path("/")
public class Shop {
    @RestClient
    StockClient stock;

    @Inject
    Reprise reprise;

    @Inject
    Work work;

    @GET
    @Path("blocking")
    public String blocking(@QueryParam("url") String url) {
        return stock.blockingGet(url).readEntity(String.class);
    }

    @GET
    @Path("uni")
    public Uni<String> uni(@QueryParam("url") String url) {
        return stock.uniGet(url).map(response -> response.readEntity(String.class));
    }

    @GET
    @Path("stage")
    public CompletionStage<String> stage(@QueryParam("url") String url) {
        return stock.later(url);
    }

    @GET
    @Path("callback")
    public Uni<String> callback(@QueryParam("url") String url) {
        return Uni.createFrom()
                .item(url)
                .onItem()
                .delayIt()
                .by(Duration.ofMillis(20))
                .chain(this::uni);
    }

    @GET
    @Path("jdk")
    public String jdk(@QueryParam("url") String url) throws IOException, InterruptedException {
        return reprise.wrap(HttpClient.newHttpClient())
                .send(HttpRequest.newBuilder(URI.create(url)).build(), BodyHandlers.ofString())
                .body();
    }

    @GET
    @Path("fallback")
    public Uni<String> fallback(@QueryParam("url") String url) {
        return stock.level(url);
    }

    @GET
    @Path("loop")
    public Uni<String> loop(@QueryParam("url") String name) {
        MDC.put("name", name);
        Context context = Vertx.currentContext();
        return work.uni(context).map(seen -> seen + " " + Work.whereabouts(context));
    }

    @GET
    @Path("worker")
    public String worker(@QueryParam("url") String name) {
        MDC.put("name", name);
        return work.stage(Vertx.currentContext()).toCompletableFuture().join();
    }

    @GET
    @Path("stall")
    @NonBlocking
    public String stall() {
        return work.blocking();
    }

    @GET
    @Path("bug")
    public String bug() {
        throw new IllegalStateException("a bug");
    }

    @RequestScoped
    static class Diary {
        private final List<String> entries = new CopyOnWriteArrayList<>();

        List<String> add(String entry) {
            entries.add(entry);
            return entries;
        }
    }

    @ApplicationScoped
    static class Work {
        @Inject
        Diary diary;

        static String whereabouts(Context expected) {
            return (expected.equals(Vertx.currentContext()) ? MDC.get("name") : "lost") + "@"
                    + (Context.isOnEventLoopThread() ? "loop" : "worker");
        }

        @Retry(target = "loop")
        Uni<String> uni(Context expected) {
            return Uni.createFrom().completionStage(thirdTime(expected));
        }

        @Retry(target = "worker")
        CompletionStage<String> stage(Context expected) {
            return thirdTime(expected);
        }

        private CompletionStage<String> thirdTime(Context expected) {
            List<String> seen = diary.add(whereabouts(expected));
            return seen.size() < 3
                    ? CompletableFuture.failedFuture(new ConnectException())
                    : CompletableFuture.supplyAsync(() -> String.join(" ", seen));
        }

        @Retry(target = "stall", fallback = "attempts")
        String blocking() {
            diary.add("attempt");
            throw new IllegalStateException(new ConnectException());
        }

        String attempts() {
            return String.join(" ", diary.add("fallback"));
        }
    }
}
