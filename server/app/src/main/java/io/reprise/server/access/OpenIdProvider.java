package io.reprise.server.access;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWT;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.GeneralException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.auth.ClientAuthenticationMethod;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.ClientSecretPost;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.UserInfoRequest;
import com.nimbusds.openid.connect.sdk.claims.IDTokenClaimsSet;
import com.nimbusds.openid.connect.sdk.claims.UserInfo;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.nimbusds.openid.connect.sdk.token.OIDCTokens;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import io.reprise.server.access.SsoException.Outcome;
import java.io.IOException;
import java.net.URI;
import java.text.ParseException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** The authorization code flow with one provider. Nothing is fetched until someone signs in. */
final class OpenIdProvider {
    private static final int TIMEOUT_MILLIS = 5_000;

    /** Anyone can start a sign-in, and a provider that hangs must not take every thread of the server. */
    private final Semaphore waiting = new Semaphore(32);

    private final SsoSettings settings;
    private final ClientID client;

    OpenIdProvider(SsoSettings settings) {
        this.settings = settings;
        client = new ClientID(settings.clientId());
    }

    SsoSettings settings() {
        return settings;
    }

    /** The provider's page for an attempt. */
    URI signInPage(SsoAttempt attempt, URI callback) throws SsoException {
        return converse(provider -> new AuthenticationRequest.Builder(
                        ResponseType.CODE, Scope.parse(settings.scopes()), client, callback)
                .endpointURI(provider.getAuthorizationEndpointURI())
                .state(new State(attempt.state()))
                .nonce(new Nonce(attempt.nonce()))
                .codeChallenge(new CodeVerifier(attempt.secret()), CodeChallengeMethod.S256)
                .build()
                .toURI());
    }

    /** Trades the code that a browser brought back for who its user is. */
    SsoUser user(SsoAttempt attempt, URI callback, String code) throws SsoException {
        return converse(provider -> {
            AuthorizationCodeGrant grant = new AuthorizationCodeGrant(
                    new AuthorizationCode(code), callback, new CodeVerifier(attempt.secret()));
            OIDCTokens tokens = OIDCTokenResponse.parse(
                            send(tokenRequest(provider, grant).build().toHTTPRequest()))
                    .getOIDCTokens();
            IDTokenClaimsSet proven = verify(provider, tokens.getIDToken(), attempt);
            Map<String, Object> claims = new HashMap<>(proven.toJSONObject());
            // Some providers keep the ID token thin, and give the rest on request.
            if (!new SsoUser(claims, settings).isComplete() && provider.getUserInfoEndpointURI() != null) {
                UserInfo more = UserInfo.parse(
                        send(new UserInfoRequest(provider.getUserInfoEndpointURI(), tokens.getAccessToken())
                                        .toHTTPRequest())
                                .getBody());
                if (!proven.getSubject().equals(more.getSubject())) {
                    throw new GeneralException("The user info is of another subject than the ID token");
                }
                more.toJSONObject().forEach(claims::putIfAbsent);
            }
            return new SsoUser(claims, settings);
        });
    }

    private TokenRequest.Builder tokenRequest(OIDCProviderMetadata provider, AuthorizationCodeGrant grant) {
        URI endpoint = provider.getTokenEndpointURI();
        String secret = settings.clientSecret();
        if (secret == null) {
            return new TokenRequest.Builder(endpoint, client, grant);
        }
        List<ClientAuthenticationMethod> methods = provider.getTokenEndpointAuthMethods();
        return new TokenRequest.Builder(
                endpoint,
                methods == null || methods.contains(ClientAuthenticationMethod.CLIENT_SECRET_BASIC)
                        ? new ClientSecretBasic(client, new Secret(secret))
                        : new ClientSecretPost(client, new Secret(secret)),
                grant);
    }

    /** The keys are fetched each time, which is seldom, so the provider may change them whenever it likes. */
    private IDTokenClaimsSet verify(OIDCProviderMetadata provider, @Nullable JWT idToken, SsoAttempt attempt)
            throws IOException, GeneralException {
        if (idToken == null) {
            throw new GeneralException("There is no ID token");
        }
        try {
            JWKSet keys = JWKSet.parse(get(provider.getJWKSetURI()));
            JWSVerificationKeySelector<SecurityContext> signers =
                    new JWSVerificationKeySelector<>(JWSAlgorithm.Family.SIGNATURE, new ImmutableJWKSet<>(keys));
            return new IDTokenValidator(provider.getIssuer(), client, signers, null)
                    .validate(idToken, new Nonce(attempt.nonce()));
        } catch (ParseException | BadJOSEException | JOSEException e) {
            throw new GeneralException(e.getMessage(), e);
        }
    }

    private <T> T converse(Conversation<T> conversation) throws SsoException {
        if (!waiting.tryAcquire()) {
            throw new SsoException(Outcome.UNAVAILABLE, "Too many sign-ins are waiting for " + settings.issuer());
        }
        try {
            Issuer issuer = new Issuer(settings.issuer());
            OIDCProviderMetadata provider = OIDCProviderMetadata.parse(
                    get(URI.create(OIDCProviderMetadata.resolveURL(issuer).toString())));
            if (!provider.getIssuer().equals(issuer)) {
                throw new GeneralException("REPRISE_OIDC_ISSUER must be exactly " + provider.getIssuer());
            }
            return conversation.with(provider);
        } catch (IOException e) {
            throw new SsoException(Outcome.UNAVAILABLE, settings.issuer() + " cannot be reached", e);
        } catch (GeneralException | IllegalArgumentException e) {
            throw new SsoException(Outcome.FAILED, "The answer of " + settings.issuer() + " is refused", e);
        } finally {
            waiting.release();
        }
    }

    private String get(URI url) throws IOException, GeneralException {
        return requireNonNullElse(
                send(new HTTPRequest(HTTPRequest.Method.GET, url)).getBody(), "");
    }

    private HTTPResponse send(HTTPRequest request) throws IOException, GeneralException {
        request.setConnectTimeout(TIMEOUT_MILLIS);
        request.setReadTimeout(TIMEOUT_MILLIS);
        request.setFollowRedirects(false);
        request.setSSLSocketFactory(settings.trust());
        HTTPResponse response = request.send();
        if (response.indicatesSuccess()) {
            return response;
        }
        String refusal = request.getURI() + " answered " + response.getStatusCode() + " " + response.getBody();
        if (response.getStatusCode() >= 500) {
            throw new IOException(refusal);
        }
        throw new GeneralException(refusal);
    }

    private interface Conversation<T> {
        T with(OIDCProviderMetadata provider) throws IOException, GeneralException;
    }
}
