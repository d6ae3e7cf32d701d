package io.reprise.server.access;

import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import io.reprise.server.BadSettingException;
import io.reprise.server.Variables;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * How single sign-on is set up.
 *
 * @param clientSecret null for a public client
 * @param nameClaims the first that a user has is their name
 * @param trust null for the JDK's own authorities
 */
record SsoSettings(
        URI issuer,
        String clientId,
        @Nullable String clientSecret,
        String scopes,
        List<String> nameClaims,
        String groupsClaim,
        GroupRoles roles,
        String label,
        @Nullable SSLSocketFactory trust) {
    private static final String PREFIX = "REPRISE_OIDC_";
    private static final String ISSUER = PREFIX + "ISSUER";
    private static final String CA_FILE = PREFIX + "CA_FILE";

    /** Empty if it is off. */
    static Optional<SsoSettings> read(Variables variables) {
        variables.all().keySet().stream()
                .filter(name -> name.startsWith(PREFIX) && variables.get(name).isPresent())
                .findAny()
                .ifPresent(name -> variables.require(ISSUER, name));
        return variables
                .url(ISSUER)
                .map(issuer -> new SsoSettings(
                        requireProtected(issuer),
                        variables.require(PREFIX + "CLIENT_ID", ISSUER),
                        variables.get(PREFIX + "CLIENT_SECRET").orElse(null),
                        "openid " + variables.get(PREFIX + "SCOPES").orElse("profile email"),
                        variables
                                .get(PREFIX + "NAME_CLAIM")
                                .map(List::of)
                                .orElse(List.of("email", "preferred_username")),
                        variables.get(PREFIX + "GROUPS_CLAIM").orElse("groups"),
                        GroupRoles.parse(variables.require(GroupRoles.VARIABLE, ISSUER)),
                        variables.get(PREFIX + "LABEL").orElse(issuer.getHost()),
                        variables.get(CA_FILE).isPresent() ? trusting(variables.file(CA_FILE)) : null));
    }

    /** Whoever could change the provider's answers could sign in as anyone. */
    private static URI requireProtected(URI issuer) {
        if (issuer.getScheme().equals("http") && !issuer.getHost().matches("localhost|127(\\.\\d+){3}|\\[::1]")) {
            throw new BadSettingException(ISSUER + " must be an https URL, unless it is on this machine.");
        }
        return issuer;
    }

    private static SSLSocketFactory trusting(byte[] pem) {
        try {
            JdkSslContext trusting = (JdkSslContext) SslContextBuilder.forClient()
                    .sslProvider(SslProvider.JDK)
                    .trustManager(new ByteArrayInputStream(pem))
                    .build();
            return trusting.context().getSocketFactory();
        } catch (IllegalArgumentException | SSLException e) {
            throw new BadSettingException(CA_FILE + " must hold PEM certificates.", e);
        }
    }

    @Override
    public String toString() {
        return clientId + " at " + issuer;
    }
}
