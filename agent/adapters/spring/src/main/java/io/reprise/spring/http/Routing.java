package io.reprise.spring.http;

import io.reprise.engine.Engine;
import io.reprise.engine.Lane;
import io.reprise.http.HttpCall;
import java.net.URI;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Picks the route of a request from its host, or from these request attributes. */
public final class Routing {
    /** Names the target, whatever the host. */
    public static final String TARGET = "reprise.target";

    /** Names the operation, whatever the policy's {@code match} says. */
    public static final String OPERATION = "reprise.operation";

    private Routing() {}

    /** Null if the request names no target and no host, as one to a mock may not. */
    public static @Nullable Lane of(Engine engine, URI uri, Map<String, Object> attributes) {
        Lane route = attributes.get(TARGET) instanceof String name
                ? engine.target(name).lane()
                : byHost(engine, uri);
        return route != null && attributes.get(OPERATION) instanceof String name
                ? route.target().lane(name)
                : route;
    }

    private static @Nullable Lane byHost(Engine engine, URI uri) {
        if (uri.getHost() != null) {
            return HttpCall.routeTo(engine, uri);
        }
        // URI finds no host in a name that has an underscore, though several clients accept one.
        String authority = uri.getAuthority();
        if (authority == null) {
            return null;
        }
        String[] hostAndPort = authority.substring(authority.indexOf('@') + 1).split(":", 2);
        boolean hasPort = hostAndPort.length == 2 && hostAndPort[1].matches("\\d{1,5}");
        return engine.targetAt(hostAndPort[0], hasPort ? Integer.parseInt(hostAndPort[1]) : -1)
                .lane();
    }
}
