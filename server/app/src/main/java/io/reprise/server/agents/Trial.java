package io.reprise.server.agents;

import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Revision;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.ServiceEntry;
import java.util.Set;

/**
 * What a running canary has some of a service's agents hold.
 *
 * @param base the revision that had last changed the service's entry when the canary started; 0 for none
 * @param members by instance
 */
public record Trial(long canary, String service, long base, ServiceEntry entry, Set<String> members) {

    public static long lastChangeOf(String service, Catalog catalog) {
        Revision last = catalog.lastChange(new EntryId(Kind.SERVICE, service));
        return last == null ? 0 : last.number();
    }

    /** A save of the entry reaches every agent at once, even before the canary has been ended for it. */
    public boolean isOvertakenIn(Catalog catalog) {
        return lastChangeOf(service, catalog) != base;
    }

    Catalog over(Catalog catalog) {
        return catalog.with(new EntryId(Kind.SERVICE, service), entry);
    }
}
