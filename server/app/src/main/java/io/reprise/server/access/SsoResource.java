package io.reprise.server.access;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.util.concurrent.RateLimiter;
import io.reprise.server.Variables;
import io.reprise.server.access.SsoException.Outcome;
import io.reprise.server.api.ApiException;
import io.vertx.core.http.CookieSameSite;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Single sign-on. The browser navigates to these, so each outcome is a redirect. */
@Path("/api/v1/session")
public class SsoResource {
    private static final Logger LOG = Logger.getLogger(SsoResource.class);
    private static final String PATH = "/api/v1/session/sso";

    /** Groups are read on signing in, so this is how long a user keeps a role that the provider has taken away. */
    private static final Duration SESSION = Duration.ofHours(12);

    private final Optional<OpenIdProvider> provider =
            SsoSettings.read(Variables.ofThisProcess()).map(OpenIdProvider::new);

    /** Strangers can fail as often as they like. */
    private final RateLimiter logLines = RateLimiter.create(20);

    private final Tokens tokens;
    private final Sessions sessions;
    private final Origins origins;

    SsoResource(Tokens tokens, Sessions sessions, Origins origins) {
        this.tokens = tokens;
        this.sessions = sessions;
        this.origins = origins;
    }

    @GET
    @Path("options")
    @Open
    public SignInOptions signInOptions() {
        return new SignInOptions(
                provider.isPresent(), provider.map(on -> on.settings().label()).orElse(null));
    }

    @GET
    @Path("sso")
    @Open
    @APIResponse(responseCode = "303", description = "To the provider, or to the sign-in page with an error")
    public Response startSingleSignOn(@QueryParam("next") @Nullable String next, @Context HttpServerRequest request) {
        try {
            SsoAttempt attempt = SsoAttempt.start(next);
            URI page = provider().signInPage(attempt, callback(request));
            remember(request, attempt.state(), attempt.cookieValue(), SsoAttempt.LIFETIME);
            return redirect(page.toString());
        } catch (SsoException e) {
            return failed(e);
        }
    }

    @GET
    @Path("sso/callback")
    @Open
    @APIResponse(responseCode = "303", description = "To the UI, or to the sign-in page with an error")
    public Response finishSingleSignOn(
            @QueryParam("state") @DefaultValue("") String state,
            @QueryParam("code") @Nullable String code,
            @QueryParam("error") @Nullable String error,
            @Context HttpServerRequest request) {
        try {
            OpenIdProvider on = provider();
            SsoAttempt attempt = Optional.ofNullable(request.getCookie(SsoAttempt.cookieName(state)))
                    .flatMap(cookie -> SsoAttempt.resume(cookie.getValue(), state))
                    .orElseThrow(() -> new SsoException(Outcome.EXPIRED, "The browser has no sign-in under way"));
            remember(request, state, "", Duration.ZERO);
            if (code == null) {
                throw new SsoException(Outcome.DENIED, "The provider answered " + error);
            }
            SsoUser user = on.user(attempt, callback(request), code);
            GroupRoles.Grant grant = on.settings()
                    .roles()
                    .of(user.groups())
                    .orElseThrow(() -> new SsoException(
                            Outcome.NO_ROLE,
                            "%s has the groups %s in the claim '%s', and %s names none of them"
                                    .formatted(
                                            user.name(),
                                            user.groups(),
                                            on.settings().groupsClaim(),
                                            GroupRoles.VARIABLE)));
            sessions.start(request, tokens.signOn(user.name(), user.subject(), grant, SESSION));
            return redirect("/#" + attempt.next());
        } catch (SsoException e) {
            return failed(e);
        }
    }

    private OpenIdProvider provider() {
        return provider.orElseThrow(() -> ApiException.notFound("Single sign-on is not set up on this server."));
    }

    private URI callback(HttpServerRequest request) throws SsoException {
        try {
            return new URI(origins.publicUrl(request) + PATH + "/callback");
        } catch (URISyntaxException e) {
            throw new SsoException(Outcome.FAILED, "The request's host makes no URL", e);
        }
    }

    /** Lax, since the browser comes back from the provider's site. */
    private void remember(HttpServerRequest request, String state, String value, Duration lifetime) {
        request.response()
                .addCookie(origins.cookie(request, SsoAttempt.cookieName(state), value, lifetime)
                        .setPath(PATH)
                        .setSameSite(CookieSameSite.LAX));
    }

    private Response failed(SsoException failure) {
        if (logLines.tryAcquire()) {
            String cause = CharMatcher.javaIsoControl().replaceFrom(String.valueOf(failure.getMessage()), ' ');
            LOG.warn("A single sign-on failed. " + Ascii.truncate(cause, 2000, "..."));
        }
        return redirect("/#/sign-in?error=" + failure.outcome.code());
    }

    /** A location without a host stays right behind any proxy. */
    private static Response redirect(String location) {
        return Response.status(303).header("Location", location).build();
    }

    /** The provider is its name, for a button. */
    public record SignInOptions(
            boolean singleSignOn, @Nullable String provider) {}
}
