package io.reprise.server.policy.exporting;

import io.reprise.server.policy.model.Words;

/** The systems that policies can be written for. */
public enum ExportFormat {
    GRPC,
    ISTIO;

    @Override
    public String toString() {
        return Words.of(this);
    }
}
