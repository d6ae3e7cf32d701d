package io.reprise.link;

import io.reprise.engine.Engine;
import io.reprise.engine.EngineSettings;
import io.reprise.engine.Link;
import io.reprise.engine.LinkSettings;
import io.reprise.policy.Backoff;
import io.reprise.time.Timekeeper;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Engines and links with a quicker pace than the builder gives. */
final class Agents implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofSeconds(20);
    static final Duration RECONNECT = Duration.ofMillis(50);

    private final List<Engine> engines = new ArrayList<>();

    Link start(LinkSettings settings, Duration silence, Duration handshake) {
        Engine engine = new Engine(
                new EngineSettings("orders", null, null, Timekeeper.system(), new Random(1), List.of(), null));
        Duration brief = Duration.ofMillis(50);
        Timing timing = new Timing(brief, silence, handshake, brief, Backoff.fixed(RECONNECT), brief.multipliedBy(2));
        Link link = new GrpcLink(settings, engine, () -> timing).start();
        engine.attach(link);
        engines.add(engine);
        return link;
    }

    Link start(LinkSettings settings) {
        return start(settings, PATIENCE, PATIENCE);
    }

    Engine latestEngine() {
        return engines.get(engines.size() - 1);
    }

    @Override
    public void close() {
        engines.forEach(Engine::close);
    }
}
