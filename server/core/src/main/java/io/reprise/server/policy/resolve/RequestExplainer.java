package io.reprise.server.policy.resolve;

import io.reprise.http.HttpCall;
import io.reprise.policy.Idempotency;
import io.reprise.policy.Layer;
import java.util.ArrayList;
import java.util.List;

/** Explains the policy of one HTTP request. It picks target and operation with the agent's own code. */
public final class RequestExplainer {
    private final Resolver resolver;
    private final Explainer explainer;

    public RequestExplainer(Resolver resolver, Explainer explainer) {
        this.resolver = resolver;
        this.explainer = explainer;
    }

    /** The target that a host means. */
    public String targetAt(String host, int port) {
        return Snapshots.pick(resolver.catalog(), resolver.caller(), null, List.of(), List.of())
                .targetAt(host, port);
    }

    public Explanation explain(String target, Request request) {
        String operation = Snapshots.route(resolver, target).operationMatching(request.method(), request.path());
        Explanation explanation = explainer.explain(target, operation.isEmpty() ? null : operation);

        List<String> notes = new ArrayList<>();
        notes.add(request.method() + " " + (request.path().isEmpty() ? "/" : request.path()) + " matches "
                + (operation.isEmpty()
                        ? "no operation, so it takes the route's policy"
                        : "the operation " + operation));
        if (explanation.retries() > 0
                && explanation.policy().idempotency() == Idempotency.AUTO
                && !HttpCall.isRepeatable(request.method(), resolver.callerLayer() == Layer.GATEWAY)) {
            notes.add(
                    "A " + request.method() + " is not safe to repeat here, so it is retried only if it was never sent."
                            + " idempotency: keyed or safe would change that");
        }
        return explanation.withNotesFirst(notes);
    }
}
