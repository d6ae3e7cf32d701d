package io.reprise.server.policy.change;

import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.server.policy.Fleet;
import io.reprise.server.policy.file.Export;
import io.reprise.server.policy.model.Receiver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing here looks up a name or opens a connection. */
class ReceiverRulesTest {
    private final Fleet fleet = new Fleet().apply("""
            receivers:
              hook: {url: "http://localhost/1", secret: whsec_YQ==}
              manager: {type: alertmanager, url: "https://a.invalid", token: hunter2}
              mail:
                type: email
                url: smtp://a.invalid
                username: robot
                password: hunter2
                plaintext: true
                from: Reprise <reprise@example.com>
                to: [oncall@example.com, '"Doe, Zoë" <zoe@example.com>']
            """);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            mail: {url: "smtp://b.invalid"}                                  | not sent to a new url
            mail: {url: "smtp://a.invalid:25"}                               | not sent to a new url
            manager: {url: "https://b.invalid"}                              | not sent to a new url
            manager: {url: "http://a.invalid", token: hunter2}               | unencrypted
            manager: {username: robot, password: hunter2}                    | cannot go with a password
            manager: {token: Bearer hunter2}                                 | the token alone
            manager: {type: slack}                                           | required for a new receiver or a new type
            mail: {password: ""}                                             | is required with a username
            mail: {password: "hunter2\\n"}                                   | one line
            mail: {to: []}                                                   | required for email
            mail: {to: "a@example.com, b@example.com"}                       | in brackets
            mail: {to: "a@example.com\\r\\nBcc: b@example.com"}              | in brackets
            mail: {from: "A\\r\\nBcc: b <a@example.com>"}                    | one address
            mail: {url: "https://a.invalid", password: hunter2}              | smtp or smtps
            hook: {password: hunter2}                                        | not for a receiver of type webhook
            hook: {url: "http://robot:hunter2@a.invalid/"}                   | no user name
            hook: {secret: whsec_}                                           | must be base64
            """)
    void aSlipIsNamedWithoutQuotingASecret(String receiver, String cause) {
        assertThat(fleet.refusalsForAdmin("receivers: {" + receiver + "}"))
                .singleElement()
                .asString()
                .contains(cause)
                .doesNotContain("hunter2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "169.254.7.7",
                "[fe80::7]",
                "[::ffff:169.254.7.7]",
                "[::ffff:a9fe:707]",
                "[::169.254.7.7]",
                "[64:ff9b::a9fe:707]",
                "[2002:a9fe:707::1]",
                "2851997447",
                "0xa9fe0707",
                "0251.0376.7.7",
                "169.254.1799",
                "169.254.007.007",
                "169.254.7.7."
            })
    void aLinkLocalAddressIsRefusedHoweverItIsSpelled(String host) {
        for (String rest : new String[] {
            "url: 'http://%s/'",
            "type: slack, url: 'https://%s/'",
            "type: alertmanager, url: 'http://%s'",
            "type: email, url: 'smtp://%s', from: a@example.com, to: b@example.com"
        }) {
            assertThat(fleet.refusalsForAdmin("receivers: {r: {" + rest.formatted(host) + "}}"))
                    .singleElement()
                    .asString()
                    .contains("r.url");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "10.169.254.7", "[::1]", "[2001:db8::a9fe:707]", "host7", "7.example.com."})
    void otherHostsAreAccepted(String host) {
        assertThat(fleet.refusalsForAdmin("receivers: {r: {url: ' http://" + host + "/ '}}"))
                .isEmpty();
    }

    @Test
    void whatIsOmittedStaysAndWhatIsEmptyGoes() {
        assertThat(fleet.apply("receivers: {hook: {url: 'http://localhost/2'}}")
                        .catalog
                        .receiver("hook")
                        .secret())
                .isEqualTo("whsec_YQ==");
        assertThat(fleet.apply("receivers: {hook: {secret: ''}}")
                        .catalog
                        .receiver("hook")
                        .secret())
                .isNull();
        assertThat(fleet.apply("receivers: {mail: {url: 'smtp://a.invalid', to: b@example.com}}")
                        .catalog
                        .receiver("mail")
                        .password())
                .isEqualTo("hunter2");
    }

    @Test
    void leaveToGoWithoutTlsDoesNotFollowAReceiverToANewUrl() {
        Receiver moved = fleet.apply("receivers: {mail: {url: 'smtp://b.invalid', password: other}}")
                .catalog
                .receiver("mail");

        assertThat(moved.allowsPlaintext()).isFalse();
    }

    @Test
    void anExportHoldsNoSecretAndChangesNothing() {
        Receiver before = fleet.catalog.receiver("mail");
        String export = Export.file(fleet.catalog);

        assertThat(export).contains("oncall@example.com").doesNotContain("hunter2", "robot", "invalid", "whsec");
        assertThat(fleet.refusalsForEditor(export)).isEmpty();
        assertThat(fleet.apply(export).catalog.receiver("mail")).isEqualTo(before);
    }

    @Test
    void anEditorCannotTellARightGuessFromAWrongOne() {
        assertThat(fleet.refusalsForEditor("receivers: {mail: {url: 'smtp://a.invalid'}}"))
                .isNotEmpty()
                .isEqualTo(fleet.refusalsForEditor("receivers: {mail: {url: 'smtp://b.invalid'}}"));
    }
}
