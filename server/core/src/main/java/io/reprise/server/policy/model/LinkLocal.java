package io.reprise.server.policy.model;

import java.net.InetAddress;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** The addresses that no receiver may have, because cloud machines hand out their credentials on them. */
public final class LinkLocal {
    /** 169.254.0.0/16 inside an IPv6 address, in hex: compatible, mapped, translated, NAT64 and 6to4. */
    private static final Pattern EMBEDDED =
            Pattern.compile("(0{24}|0{20}ffff|0{16}ffff0000|0064ff9b.{16})a9fe.{4}|2002a9fe.{24}");

    private LinkLocal() {}

    public static boolean covers(InetAddress address) {
        return address.isLinkLocalAddress()
                || EMBEDDED.matcher(HexFormat.of().formatHex(address.getAddress()))
                        .matches();
    }
}
