package io.reprise.server.policy.importing;

import io.reprise.server.policy.model.Words;

/** The systems whose files can be imported. */
public enum ImportFormat {
    RESILIENCE4J,
    GRPC,
    ISTIO,
    ENVOY;

    @Override
    public String toString() {
        return Words.of(this);
    }
}
