package io.reprise.server.overview;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.reprise.server.alert.AlertState;
import org.jspecify.annotations.Nullable;

/**
 * A route that is written, declared or has traffic.
 *
 * @param alert the state of its open alert, if it has one
 * @param load null if no agent of the caller was in touch
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record RouteOverview(
        String caller,
        String target,
        boolean paused,
        @Nullable AlertState alert,
        @Nullable RouteLoad load) {}
