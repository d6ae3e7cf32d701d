package io.reprise.server.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.net.InetAddresses;
import io.reprise.server.BadSettingException;
import io.reprise.server.Variables;
import io.reprise.server.access.GroupRoles.Grant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nothing here opens a connection. */
class AccessSettingsTest {
    private static final Map<String, String> SSO = Map.of(
            "REPRISE_OIDC_ISSUER", "https://id.example",
            "REPRISE_OIDC_CLIENT_ID", "reprise",
            "REPRISE_OIDC_ROLES", "*=viewer");

    private static Variables with(String name, String value) {
        Map<String, String> all = new HashMap<>(SSO);
        all.put(name, value);
        return new Variables(all);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            REPRISE_ADMIN_TOKEN     | letmein
            REPRISE_OIDC_ISSUER     | ''
            REPRISE_OIDC_ISSUER     | id.example
            REPRISE_OIDC_ISSUER     | http://id.example
            REPRISE_OIDC_CLIENT_ID  | ''
            REPRISE_OIDC_ROLES      | ''
            REPRISE_OIDC_ROLES      | sre=agent
            REPRISE_OIDC_ROLES      | sre=admin,all=viewer
            REPRISE_OIDC_ROLES      | team=editor:orders, all=viewer
            REPRISE_OIDC_ROLES      | team=editor:
            REPRISE_OIDC_CA_FILE    | no-such-file.pem
            REPRISE_OIDC_CA_FILE    | pom.xml
            REPRISE_TRUSTED_PROXIES | proxy.example
            REPRISE_TRUSTED_PROXIES | 10.0.0.0/33
            """)
    void aBadSettingIsNamed(String name, String value) {
        assertThatThrownBy(() -> AccessSettings.check(with(name, value)))
                .isInstanceOf(BadSettingException.class)
                .hasMessageContaining(name);
    }

    @Test
    void aUserHasTheMostThatAnyGroupAllows() {
        GroupRoles roles = GroupRoles.parse(
                "cn=sre,ou=groups = Admin; leads=editor\r\na=editor: orders, carts;b=editor:stock,orders; staff=viewer;");

        assertThat(roles.of(List.of("a", "cn=sre,ou=groups"))).contains(new Grant(Role.ADMIN, null));
        assertThat(roles.of(List.of("a", "leads"))).contains(new Grant(Role.EDITOR, null));
        assertThat(roles.of(List.of("staff", "a", "b")))
                .contains(new Grant(Role.EDITOR, List.of("carts", "orders", "stock")));
        assertThat(roles.of(List.of("sre", "*"))).isEmpty();
        assertThat(GroupRoles.parse("*=viewer").of(List.of())).contains(new Grant(Role.VIEWER, null));
    }

    @Test
    void groupsMayBeNestedOrUnderAUrl() {
        Map<String, Object> claims = Map.of(
                "sub", "7", "realm_access", Map.of("roles", List.of("a", "b")), "https://shop.example/group", "c");

        assertThat(user(claims, "realm_access.roles").groups()).containsExactly("a", "b");
        assertThat(user(claims, "https://shop.example/group").groups()).containsExactly("c");
        assertThat(user(claims, "sub.missing").groups()).isEmpty();
        assertThat(user(claims, "groups").name()).isEqualTo("7");
    }

    private static SsoUser user(Map<String, Object> claims, String groupsClaim) {
        return new SsoUser(
                claims,
                SsoSettings.read(with("REPRISE_OIDC_GROUPS_CLAIM", groupsClaim)).orElseThrow());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            192.0.2.9 | 198.51.100.1                       | 192.0.2.9
            10.0.0.1  | 198.51.100.1                       | 198.51.100.1
            10.0.0.1  | 203.0.113.5, 198.51.100.1:4711     | 198.51.100.1
            ::1       | 10.9.9.9, 2001:db8::1, 10.0.0.2    | 2001:db8::1
            10.0.0.1  | 198.51.100.1, unknown              | 10.0.0.1
            """)
    void theClientIsTheFirstStrangerBehindTheProxies(String peer, String forwardedFor, String client) {
        Proxies proxies = Proxies.read(with("REPRISE_TRUSTED_PROXIES", "10.0.0.0/8, ::1"));

        assertThat(proxies.client(InetAddresses.forString(peer), List.of(forwardedFor)))
                .isEqualTo(InetAddresses.forString(client));
    }
}
