package io.reprise.server.api;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import io.reprise.server.Outages;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import java.time.format.DateTimeParseException;
import java.util.List;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Turns every failure of a REST request into a {@link Problem}. */
class ProblemMappers {
    private static final Logger LOG = Logger.getLogger(ProblemMappers.class);

    @ServerExceptionMapper
    Response refused(ApiException refusal) {
        Response.ResponseBuilder response =
                Response.status(refusal.problem().status()).entity(refusal.problem());
        refusal.headers().forEach(response::header);
        return response.build();
    }

    /** Names the subclass as well, to displace the mapper that Quarkus has for it. */
    @ServerExceptionMapper({JsonProcessingException.class, MismatchedInputException.class})
    Response unreadable(JsonProcessingException failure) {
        FieldError error = JsonErrors.describe(failure);
        return refused(new ApiException(400, "malformed", error.toString(), List.of(error)));
    }

    @ServerExceptionMapper
    Response unmatched(WebApplicationException failure) {
        if (failure.getCause() instanceof JsonProcessingException json) {
            return unreadable(json);
        }
        // Jakarta REST reports a parameter that it cannot convert as 404.
        if (failure.getCause() instanceof IllegalArgumentException parameter) {
            return refused(new ApiException(400, "malformed", "A parameter cannot be read: " + parameter.getMessage()));
        }
        if (failure.getCause() instanceof DateTimeParseException time) {
            return refused(new ApiException(
                    400, "malformed", "'" + time.getParsedString() + "' is not a time such as 2030-01-31T09:00:00Z."));
        }
        int status = failure.getResponse().getStatus();
        return refused(
                switch (status) {
                    case 404 -> ApiException.notFound("There is nothing at this path.");
                    case 405 -> new ApiException(status, "method-not-allowed", "This path does not take this method.");
                    case 406 -> new ApiException(status, "not-acceptable", "This path has no type that Accept lists.");
                    case 415 ->
                        new ApiException(status, "unsupported-type", "This path does not take this Content-Type.");
                    default -> new ApiException(status, "malformed", "The request cannot be read.");
                });
    }

    @ServerExceptionMapper
    Response unexpected(Throwable failure) {
        if (Outages.isCause(failure)) {
            return refused(ApiException.databaseUnavailable());
        }
        if (Outages.isNulCharacter(failure)) {
            return refused(new ApiException(400, "malformed", "Text may not contain the character U+0000."));
        }
        LOG.error("A request failed", failure);
        return refused(new ApiException(500, "internal", "The server failed. Its log has the cause."));
    }
}
