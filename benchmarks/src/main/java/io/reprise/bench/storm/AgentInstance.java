package io.reprise.bench.storm;

import io.reprise.bench.storm.Scenario.Tier;
import io.reprise.call.Attempt;
import io.reprise.chain.Chain;
import io.reprise.chain.Inbound;
import io.reprise.decision.Failure;
import io.reprise.engine.Engine;
import io.reprise.engine.EngineSettings;
import io.reprise.engine.Intent;
import io.reprise.engine.Judge;
import io.reprise.engine.Lane;
import io.reprise.engine.LocalPolicies;
import io.reprise.policy.Layer;
import io.reprise.time.Timekeeper;
import java.net.ConnectException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A process with the shipped engine in it, joined to the lab's network as an HTTP adapter would join it to a real one. */
final class AgentInstance implements Instance {
    /** Thousands of agents in an outage would bury the results. Held here, as the logging system keeps it only weakly. */
    private static final Logger AGENT_LOG = Logger.getLogger("io.reprise");

    static {
        AGENT_LOG.setLevel(Level.OFF);
    }

    private static final Judge<Response> JUDGE = new Judge<>() {
        // Made once, since filling in stack traces would take most of the lab's time.
        private final Exception refused = new ConnectException();
        private final Exception timedOut = new TimeoutException();

        @Override
        public @Nullable Failure ofResult(Response response, Attempt attempt) {
            if (response == Response.OK) {
                return null;
            }
            attempt.readMarks(response.headers()::get);
            return response == Response.CONNECTION_REFUSED ? Failure.of(refused).neverSent() : Failure.ofStatus("503");
        }

        @Override
        public Exception timeout(String message) {
            return timedOut;
        }
    };

    final Engine engine;
    private final Lane lane;

    AgentInstance(Scenario scenario, int tier, Timekeeper time, RandomGenerator random) {
        Tier settings = scenario.chain().get(tier);
        String target = scenario.service(tier + 1);
        LocalPolicies policies = LocalPolicies.BUILT_IN.with(
                target, "", policy -> policy.retries(settings.retries()).attemptTimeout(settings.attemptTimeout()));
        Layer layer = tier == 0 ? Layer.GATEWAY : Layer.SERVICE;
        engine = new Engine(new EngineSettings(scenario.service(tier), layer, policies, time, random, List.of(), null));
        lane = engine.target(target).lane();
    }

    @Override
    public void serve(Map<String, String> headers, int calls, Downstream downstream, Consumer<Response> respond) {
        call(engine.inbound(headers::get), calls, downstream, respond);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A call that never responds stops the run with an error.
    private void call(Inbound inbound, int calls, Downstream downstream, Consumer<Response> respond) {
        CompletableFuture<Response> called;
        try (Chain.Entered entered = inbound.enter()) {
            called = lane.runAsync(Intent.REPEATABLE, JUDGE, attempt -> send(attempt, downstream));
        }
        called.handle((response, error) -> {
            if (response == Response.OK && calls > 1) {
                call(inbound, calls - 1, downstream, respond);
            } else {
                Response failure = inbound.isSpent() ? Response.SPENT : Response.UNAVAILABLE;
                inbound.end();
                respond.accept(response == Response.OK ? response : failure);
            }
            return response;
        });
    }

    private static CompletableFuture<Response> send(Attempt attempt, Downstream downstream) {
        Map<String, String> headers = new HashMap<>(4);
        attempt.writeMarks(headers::put);
        CompletableFuture<Response> response = new CompletableFuture<>() {
            /** A request that has left cannot be called back. */
            @Override
            public boolean cancel(boolean interrupt) {
                return false;
            }
        };
        downstream.send(headers, response::complete);
        return response;
    }
}
