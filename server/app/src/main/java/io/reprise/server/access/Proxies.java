package io.reprise.server.access;

import com.google.common.base.Splitter;
import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.reprise.server.BadSettingException;
import io.reprise.server.Variables;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;

/** The reverse proxies whose forwarded headers are believed. */
record Proxies(List<IpSubnetFilterRule> networks) {
    private static final String VARIABLE = "REPRISE_TRUSTED_PROXIES";
    private static final Splitter COMMAS = Splitter.on(',').trimResults().omitEmptyStrings();

    static Proxies read(Variables variables) {
        return new Proxies(COMMAS.splitToStream(variables.get(VARIABLE).orElse(""))
                .map(Proxies::network)
                .toList());
    }

    private static IpSubnetFilterRule network(String written) {
        try {
            String[] parts = written.split("/", 2);
            InetAddress address = InetAddresses.forString(parts[0]);
            int prefix = parts.length == 2 ? Integer.parseInt(parts[1]) : 8 * address.getAddress().length;
            return new IpSubnetFilterRule(address, prefix, IpFilterRuleType.ACCEPT);
        } catch (IllegalArgumentException e) {
            throw new BadSettingException(
                    VARIABLE + " must list addresses or networks, such as 10.0.0.0/8, and not '" + written + "'.", e);
        }
    }

    boolean includes(InetAddress address) {
        InetSocketAddress socket = new InetSocketAddress(address, 0);
        return networks.stream().anyMatch(network -> network.matches(socket));
    }

    /** Each proxy appends whom it heard from, so whatever stands left of the first stranger is that stranger's word. */
    InetAddress client(InetAddress peer, List<String> forwardedFor) {
        List<String> hops = COMMAS.splitToList(String.join(",", forwardedFor));
        InetAddress client = peer;
        for (int hop = hops.size() - 1; hop >= 0 && includes(client); hop--) {
            try {
                // Some load balancers add the port.
                client = InetAddresses.forString(
                        HostAndPort.fromString(hops.get(hop)).getHost());
            } catch (IllegalArgumentException notAnAddress) {
                break;
            }
        }
        return client;
    }
}
