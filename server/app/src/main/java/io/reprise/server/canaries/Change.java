package io.reprise.server.canaries;

import io.reprise.server.agents.Trial;
import io.reprise.server.api.ApiException;
import io.reprise.server.canary.Candidate;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.Edit;
import io.reprise.server.policy.change.EntryDiff;
import io.reprise.server.policy.change.FieldChange;
import io.reprise.server.policy.change.Proposal;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.ServiceEntry;
import java.util.List;

/** What a new canary is to try: an entry in place of the one that revision {@code base} left. */
record Change(String service, long base, ServiceEntry entry, List<FieldChange> fields) {
    private static final int MOST_FIELDS = 200;

    /** Refuses a proposal that some of one service's agents cannot try. */
    static Change of(Proposal proposal, Declarations declarations) {
        List<Edit> changes = proposal.changes();
        if (changes.isEmpty()) {
            throw unfit("This changes nothing, so there is nothing to try.");
        }
        if (changes.size() > 1 || changes.get(0).id().kind() != Kind.SERVICE) {
            throw unfit("A canary tries a change of one service and nothing else, and this changes the "
                    + changes.get(0).id()
                    + (changes.size() > 1 ? " and the " + changes.get(1).id() : "")
                    + (changes.size() > 2 ? ", among others." : "."));
        }
        String service = changes.get(0).id().name();
        ServiceEntry entry = proposal.after().service(service);
        String problem = new Candidate(proposal.before(), service, entry, declarations).problem();
        if (problem != null) {
            throw unfit(problem);
        }
        return new Change(
                service,
                Trial.lastChangeOf(service, proposal.before()),
                entry,
                EntryDiff.of(proposal.before(), changes.get(0), MOST_FIELDS).fields());
    }

    private static ApiException unfit(String why) {
        return new ApiException(422, "unfit-for-canary", why);
    }
}
