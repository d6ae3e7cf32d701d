package io.reprise.server.traffic;

/** Names a route. */
public record RouteId(String caller, String target) {
    /** A record's own multiplies by 31, as a string's does, so numbered names would collide by the dozen. */
    @Override
    public int hashCode() {
        return caller.hashCode() * 0x9E3779B1 + target.hashCode();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof RouteId that && caller.equals(that.caller) && target.equals(that.target);
    }

    @Override
    public String toString() {
        return caller + " > " + target;
    }
}
