package io.reprise.server.policy.change;

import static io.reprise.server.policy.model.ReceiverType.ALERTMANAGER;
import static io.reprise.server.policy.model.ReceiverType.EMAIL;
import static io.reprise.server.policy.model.ReceiverType.WEBHOOK;
import static java.util.Objects.requireNonNull;

import io.reprise.server.policy.Edit;
import io.reprise.server.policy.model.Receiver;
import io.reprise.server.policy.model.ReceiverType;
import io.reprise.server.policy.model.Words;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks one receiver as it is to be stored. No message quotes a value. */
final class ReceiverRules {
    private static final int MOST_RECIPIENTS = 50;

    private static final Pattern SECRET =
            Pattern.compile("(?:whsec_)?(?=.)(?:[A-Za-z0-9+/]{4})*+(?:[A-Za-z0-9+/]{2}(?:==)?|[A-Za-z0-9+/]{3}=?)?");
    private static final Pattern ONE_LINE = Pattern.compile("\\P{Cc}+");
    private static final Pattern ONE_WORD = Pattern.compile("\\p{Graph}+");
    private static final String ADDRESS =
            "[\\w!#$%&'*+/=?^`{|}~-]++(?:\\.[\\w!#$%&'*+/=?^`{|}~-]++)*+@[\\p{Alnum}-]++(?:\\.[\\p{Alnum}-]++)*+";
    private static final Pattern MAILBOX = Pattern.compile("(?=.{3,254}$)(?:" + ADDRESS
            + "|(?:\"[^\"\\\\\\p{Cc}]*+\" *|[^<>\"\\\\,;:@()\\[\\]\\p{Cc}]*+)<" + ADDRESS + ">)");
    private static final String A_MAILBOX = "oncall@example.com or On-call <oncall@example.com>";

    private final String path;
    private final Receiver receiver;
    private final ReceiverType type;
    private final Findings findings;

    private ReceiverRules(String path, Receiver receiver, Findings findings) {
        this.path = path;
        this.receiver = receiver;
        this.type = requireNonNull(receiver.type());
        this.findings = findings;
    }

    /** For admins only: what it finds depends on the stored secrets, so it would confirm another's guess at them. */
    static void check(Proposal proposal, Findings findings) {
        for (Edit edit : proposal.edits()) {
            Receiver old = proposal.before().receiver(edit.id().name());
            if (edit.entry() instanceof Receiver written && !written.over(old).equals(old)) {
                ReceiverRules rules = new ReceiverRules(edit.id().path(), written.over(old), findings);
                rules.checkFields();
                rules.checkCredentials(written, old);
            }
        }
    }

    private void checkFields() {
        String url = receiver.url();
        String problem = url == null
                ? "is required for a new receiver or a new type; an export leaves it out, so add it by hand"
                : ReceiverUrls.problem(type, url);
        if (problem != null) {
            findings.refuse(path + ".url", problem);
        }
        boolean logsIn = type == ALERTMANAGER || type == EMAIL;
        checkText(
                "secret",
                receiver.secret(),
                type == WEBHOOK,
                SECRET,
                "must be base64, optionally after whsec_; make one with: openssl rand -base64 32");
        checkText("username", receiver.username(), logsIn, ONE_LINE, "must be one line");
        checkText("password", receiver.password(), logsIn, ONE_LINE, "must be one line, with no line break at its end");
        checkText(
                "token",
                receiver.token(),
                type == ALERTMANAGER,
                ONE_WORD,
                "must be the token alone: ASCII, without spaces");
        checkText("from", receiver.from(), type == EMAIL, MAILBOX, "must be one address, such as " + A_MAILBOX);
        List<String> to = receiver.to();
        if (to != null && belongs("to", type == EMAIL)) {
            require(
                    to.size() <= MOST_RECIPIENTS && to.stream().allMatch(MAILBOX.asMatchPredicate()),
                    "to",
                    "must be a list, in brackets, of at most " + MOST_RECIPIENTS + " addresses such as " + A_MAILBOX);
        }
        if (receiver.allowsPlaintext()) {
            belongs("plaintext", logsIn);
        }
        require(type != EMAIL || receiver.from() != null, "from", "is required for email");
        require(type != EMAIL || to != null, "to", "is required for email");
    }

    private void checkCredentials(Receiver written, @Nullable Receiver old) {
        if (old != null && old.type() == type) {
            boolean lostPassword = old.password() != null && written.password() == null && receiver.password() == null;
            boolean lostToken = old.token() != null && written.token() == null && receiver.token() == null;
            if (lostPassword || lostToken) {
                findings.refuse(
                        path + (lostPassword ? ".password" : ".token"),
                        "the stored one is not sent to a new url; write it again, or write \"\" to remove it");
                return;
            }
        }
        if (type != ALERTMANAGER && type != EMAIL) {
            return;
        }
        require(receiver.username() == null || receiver.password() != null, "password", "is required with a username");
        require(receiver.password() == null || receiver.username() != null, "username", "is required with a password");
        if (type == ALERTMANAGER) {
            require(
                    receiver.token() == null || receiver.password() == null,
                    "token",
                    "cannot go with a password; write \"\" to remove either");
            require(
                    receiver.username() == null || !receiver.username().contains(":"),
                    "username",
                    "cannot hold a colon");
            boolean inClear = receiver.url() != null && receiver.url().regionMatches(true, 0, "http:", 0, 5);
            require(
                    !inClear || receiver.allowsPlaintext() || (receiver.password() == null && receiver.token() == null),
                    "url",
                    "would send the credentials unencrypted; use https, or allow it with plaintext: true");
        }
    }

    private void checkText(String field, @Nullable String value, boolean applies, Pattern form, String cause) {
        if (value != null && belongs(field, applies)) {
            require(form.matcher(value).matches(), field, cause);
        }
    }

    private boolean belongs(String field, boolean applies) {
        require(applies, field, "is not for a receiver of type " + Words.of(type));
        return applies;
    }

    private void require(boolean holds, String field, String cause) {
        findings.require(holds, path + "." + field, cause);
    }
}
