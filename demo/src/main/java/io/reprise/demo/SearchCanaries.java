package io.reprise.demo;

import com.fasterxml.jackson.databind.JsonNode;
import io.reprise.launcher.Api;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Two changes to try on half of search's agents. The server is not told which is which. */
record SearchCanaries(Api api) {

    /** The index's blips then reach shoppers. */
    void startHarmful() throws IOException, InterruptedException {
        start("{retries: 0}", "No+retries");
    }

    /** The wait is always another than the stored one, so this can be tried again after a promotion. */
    void startHarmless() throws IOException, InterruptedException {
        String stored = api.get("policies/services/search")
                .at("/entry/calls/search-index/backoff/base")
                .asText();
        start("{retries: 2, backoff: {base: " + (stored.equals("50ms") ? "60ms" : "50ms") + "}}", "Another+wait");
    }

    @Nullable
    Progress latest() throws IOException, InterruptedException {
        JsonNode canary = api.get("canaries?service=search&limit=1").path(0);
        return canary.isMissingNode()
                ? null
                : new Progress(
                        canary.path("id").asLong(),
                        canary.path("state").asText(),
                        canary.at("/assessment/verdict").asText(),
                        canary.at("/assessment/summary").asText());
    }

    private void start(String route, String comment) throws IOException, InterruptedException {
        api.post(
                "canaries?percent=50&period=1s&promoteAfter=15s&overwrite=true&comment=" + comment,
                "application/yaml",
                "services: {search: {calls: {search-index: " + route + "}}}");
    }

    record Progress(long id, String state, String verdict, String summary) {}
}
