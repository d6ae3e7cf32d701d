package io.reprise.server.policies;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import io.reprise.server.api.ApiException;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Edit;
import io.reprise.server.policy.change.Proposal;
import io.reprise.server.policy.model.Entry;
import io.reprise.server.policy.model.RouteEntry;
import io.reprise.server.policy.model.ServiceEntry;
import io.reprise.server.policy.plan.Plan;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How large a fleet this server's heap can plan for. Size is counted in services, routes and operations as written. */
final class Capacity {
    /** Planning takes about 3 KiB for each, beside the parsed file and everything else that the server does. */
    static final int MOST =
            (int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / (10 << 10));

    private static final int LONGEST_WAIT_SECONDS = 20;
    private static final Semaphore PLANNING = new Semaphore(MOST, true);

    private Capacity() {}

    /** What does not grow the catalog passes, so that one stored by a larger server can still be edited. */
    static void require(Proposal proposal) {
        int growth = proposal.changes().stream()
                .map(Edit::id)
                .mapToInt(id -> sizeOf(proposal.after().get(id))
                        - sizeOf(proposal.before().get(id)))
                .sum();
        if (growth <= 0) {
            return;
        }
        int size = sizeOf(proposal.after());
        if (size > MOST) {
            throw new ApiException(
                    413,
                    "too-large",
                    "This would make " + size + " services, routes and operations, and the server's heap has room for "
                            + MOST + ". Give it a larger one with -Xmx.");
        }
    }

    /** A plan looks at the whole fleet, so as many run at once as there is room for. */
    static Plan plan(Proposal proposal, Supplier<Plan> planning) {
        int size = Math.min(MOST, Math.max(sizeOf(proposal.before()), sizeOf(proposal.after())));
        if (!Uninterruptibles.tryAcquireUninterruptibly(PLANNING, size, LONGEST_WAIT_SECONDS, SECONDS)) {
            throw ApiException.busy();
        }
        try {
            return planning.get();
        } finally {
            PLANNING.release(size);
        }
    }

    private static int sizeOf(Catalog catalog) {
        return catalog.services().values().stream().mapToInt(Capacity::sizeOf).sum();
    }

    private static int sizeOf(@Nullable Entry entry) {
        if (!(entry instanceof ServiceEntry service)) {
            return 0;
        }
        int size = 1;
        for (RouteEntry route : service.allCalls().values()) {
            size += 1 + route.allOperations().size();
        }
        return size;
    }
}
