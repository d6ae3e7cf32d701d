package io.reprise.server.policy.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Edit;
import io.reprise.server.policy.Revision;
import io.reprise.server.policy.change.Fields;
import io.reprise.server.policy.change.Proposal;
import io.reprise.server.policy.file.Export;
import io.reprise.server.policy.model.Entry;
import io.reprise.server.policy.model.Kind;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Names what a proposal changes, from what and to what: the revision it was made at, a dash and a digest. */
public final class PlanId {
    private static final Pattern FORM = Pattern.compile("(\\d{1,18})-[0-9a-f]{16}");

    private PlanId() {}

    /** It holds nothing of a secret, or whoever sees a plan could test guesses at one. */
    public static String of(Proposal proposal) {
        Catalog before = proposal.before();
        StringBuilder text = new StringBuilder();
        for (Edit change : proposal.changes().stream()
                .sorted(Comparator.comparing(each -> each.id().path()))
                .toList()) {
            Revision last = before.lastChange(change.id());
            Entry entry = change.entry();
            text.append(change.id().path())
                    .append('\n')
                    .append(last == null ? 0 : last.number())
                    .append(entry == null ? "" : Export.json(entry))
                    .append('\n');
            if (change.id().kind() == Kind.RECEIVER) {
                // Receivers have no revisions to tell that they moved.
                text.append(Fields.between(before.get(change.id()), entry));
                before.provenance(change.id())
                        .outside()
                        .forEach(each -> text.append(each.revision().time()));
            }
        }
        try {
            byte[] digest =
                    MessageDigest.getInstance("SHA-256").digest(text.toString().getBytes(UTF_8));
            return before.revision() + "-" + HexFormat.of().formatHex(digest, 0, 8);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    public static boolean isWellFormed(String id) {
        return FORM.matcher(id).matches();
    }

    /** Whether a proposal still does what a well-formed id names. Revisions of other entries do not matter. */
    public static boolean stillNames(String id, Proposal proposal) {
        return of(proposal).endsWith(id.substring(id.indexOf('-')));
    }

    /** The latest revision when the plan with a well-formed id was made. */
    public static long revisionOf(String id) {
        return Long.parseLong(id.substring(0, id.indexOf('-')));
    }
}
