package io.reprise.server.access;

import io.reprise.server.Variables;

/** Lets the server refuse a bad setting in one line, before Quarkus starts. */
public final class AccessSettings {
    private AccessSettings() {}

    /** Throws a {@link BadSettingException}. */
    public static void check(Variables variables) {
        String adminToken = "REPRISE_ADMIN_TOKEN";
        variables.get(adminToken).ifPresent(secret -> Secrets.requireLong(adminToken, secret));
        Proxies.read(variables);
        SsoSettings.read(variables);
    }
}
