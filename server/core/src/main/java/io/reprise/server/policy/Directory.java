package io.reprise.server.policy;

import io.reprise.server.policy.model.ServiceEntry;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.HashTreePSet;
import org.pcollections.PMap;
import org.pcollections.PSet;

/**
 * The part of every snapshot that covers the whole fleet. Most edits leave it alone and share the same instance, and
 * with it the copies that snapshots hold.
 */
public final class Directory {
    static final Directory EMPTY = new Directory(HashTreePMap.empty(), HashTreePSet.empty());

    private final PMap<String, String> hosts;
    private final PSet<String> targets;
    private volatile @Nullable Map<String, String> hostsCopy;
    private volatile @Nullable Set<String> targetsCopy;

    private Directory(PMap<String, String> hosts, PSet<String> targets) {
        this.hosts = hosts;
        this.targets = targets;
    }

    Directory replace(String service, ServiceEntry before, ServiceEntry after) {
        if (before.allHosts().equals(after.allHosts()) && concernsCallers(before) == concernsCallers(after)) {
            return this;
        }
        PMap<String, String> next = hosts;
        for (String host : before.allHosts()) {
            // Another service may have taken it over earlier in the same change.
            next = service.equals(next.get(host)) ? next.minus(host) : next;
        }
        for (String host : after.allHosts()) {
            next = next.plus(host, service);
        }
        return new Directory(next, concernsCallers(after) ? targets.plus(service) : targets.minus(service));
    }

    private static boolean concernsCallers(ServiceEntry entry) {
        return !entry.seenByCallers().equals(ServiceEntry.EMPTY);
    }

    /** The service that a lower-case host name means. */
    public @Nullable String ownerOf(String host) {
        return hosts.get(host);
    }

    public Map<String, String> hosts() {
        Map<String, String> copy = hostsCopy;
        if (copy == null) {
            copy = Map.copyOf(hosts);
            hostsCopy = copy;
        }
        return copy;
    }

    /** The services whose entry bears on their callers, so that a fallback would be wrong for them. */
    public Set<String> targets() {
        Set<String> copy = targetsCopy;
        if (copy == null) {
            copy = Set.copyOf(targets);
            targetsCopy = copy;
        }
        return copy;
    }
}
