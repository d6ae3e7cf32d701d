package io.reprise.server.policy.change;

import static java.util.Objects.requireNonNullElse;

import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.Edit;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.ServiceEntry;
import java.util.ArrayList;
import java.util.List;

/** A service's new host whose calls have meant another service until now, and so leave that one's policies. */
public record HostClaim(EntryId by, String host, String meant) {

    public static List<HostClaim> in(Proposal proposal, Declarations declarations) {
        Catalog before = proposal.before();
        List<HostClaim> claims = new ArrayList<>();
        for (Edit change : proposal.changes()) {
            if (change.entry() instanceof ServiceEntry next) {
                String name = change.id().name();
                for (String host : next.allHosts()) {
                    String meant = meantBy(host, before);
                    if (!meant.equals(name)
                            && !before.service(name).allHosts().contains(host)
                            && isInUse(meant, before, declarations)) {
                        claims.add(new HostClaim(change.id(), host, meant));
                    }
                }
            }
        }
        return claims;
    }

    /** The target of calls to a host that no entry lists: it may be another port of a listed one, or a name. */
    static String meantBy(String host, Catalog catalog) {
        String withoutPort = host.replaceFirst(":\\d+$", "");
        return requireNonNullElse(catalog.directory().ownerOf(withoutPort), withoutPort);
    }

    /** A name that agents have merely called is free, since that is how a host looks until it is listed. */
    private static boolean isInUse(String name, Catalog catalog, Declarations declarations) {
        return catalog.services().containsKey(name)
                || !declarations.targetsOf(name).isEmpty()
                || catalog.services().values().stream()
                        .anyMatch(caller -> caller.allCalls().containsKey(name));
    }
}
