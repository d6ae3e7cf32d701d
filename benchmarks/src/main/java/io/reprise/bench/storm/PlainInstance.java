package io.reprise.bench.storm;

import io.reprise.bench.storm.Scenario.Tier;
import io.reprise.policy.Backoff;
import io.reprise.time.Timekeeper;
import java.util.Map;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** A process with no agent: a retry loop with the same cap, timeout and backoff, and whatever throttle it is given. */
final class PlainInstance implements Instance {
    private final Tier tier;
    private final Throttle throttle;
    private final Timekeeper time;
    private final RandomGenerator random;

    PlainInstance(Tier tier, Throttle throttle, Timekeeper time, RandomGenerator random) {
        this.tier = tier;
        this.throttle = throttle;
        this.time = time;
        this.random = random;
    }

    @Override
    public void serve(Map<String, String> headers, int calls, Downstream downstream, Consumer<Response> respond) {
        Consumer<Response> next = calls == 1
                ? respond
                : response -> {
                    if (response == Response.OK) {
                        serve(headers, calls - 1, downstream, respond);
                    } else {
                        respond.accept(response);
                    }
                };
        new Attempt(1, throttle.begin(), downstream, next).send();
    }

    private final class Attempt {
        private final int number;
        private final Throttle.Call call;
        private final Downstream downstream;
        private final Consumer<Response> respond;
        private boolean settled;

        Attempt(int number, Throttle.Call call, Downstream downstream, Consumer<Response> respond) {
            this.number = number;
            this.call = call;
            this.downstream = downstream;
            this.respond = respond;
        }

        void send() {
            Timekeeper.Timer timeout = time.schedule(tier.attemptTimeout().toNanos(), () -> settle(false));
            downstream.send(Map.of(), response -> {
                timeout.cancel();
                settle(response == Response.OK);
            });
        }

        private void settle(boolean succeeded) {
            if (settled) {
                return;
            }
            settled = true;
            if (succeeded) {
                call.succeeded();
                respond.accept(Response.OK);
            } else if (call.mayRetry(number <= tier.retries())) {
                Attempt retry = new Attempt(number + 1, call, downstream, respond);
                time.schedule(Backoff.BUILT_IN.waitNanos(number, 0, random), retry::send);
            } else {
                respond.accept(Response.UNAVAILABLE);
            }
        }
    }
}
