package io.reprise.link;

import io.reprise.engine.Engine;
import io.reprise.engine.Link;
import io.reprise.engine.LinkProvider;
import io.reprise.engine.LinkSettings;

/** The entry point that the core finds. */
public final class GrpcLinkProvider implements LinkProvider {
    @Override
    public Link open(LinkSettings settings, Engine engine) {
        // Even the timing is looked up late: it would load protobuf's classes on the thread that builds the agent.
        return new GrpcLink(settings, engine, () -> Timing.STANDARD).start();
    }
}
