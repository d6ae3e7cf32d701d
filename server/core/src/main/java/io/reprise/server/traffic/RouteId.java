package io.reprise.server.traffic;

/** Names a route. */
public record RouteId(String caller, String target) {
    @Override
    public String toString() {
        return caller + " > " + target;
    }
}
