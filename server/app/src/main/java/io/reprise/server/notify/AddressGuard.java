package io.reprise.server.notify;

import io.reprise.server.policy.model.LinkLocal;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;

/** Looks a host up once. Senders connect to what it returns, so a name cannot change its answer after the check. */
final class AddressGuard {
    private final Lookup lookup;

    AddressGuard(Lookup lookup) {
        this.lookup = lookup;
    }

    List<InetAddress> addressesOf(String host) throws Miss {
        try {
            List<InetAddress> addresses = List.of(lookup.all(host));
            if (addresses.stream().anyMatch(LinkLocal::covers)) {
                throw Miss.forGood("The receiver's address is link-local, which is refused");
            }
            return addresses;
        } catch (UnknownHostException e) {
            throw Miss.of(e);
        }
    }

    interface Lookup {
        InetAddress[] all(String host) throws UnknownHostException;
    }
}
