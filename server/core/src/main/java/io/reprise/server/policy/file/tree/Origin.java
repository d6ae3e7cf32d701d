package io.reprise.server.policy.file.tree;

/** Whom a text was written for. Another system's file is full of things that we pass over, so less is asked of it. */
enum Origin {
    OURS(20, 4096),
    /** Envoy nests deeply, and Kubernetes keeps whole documents in annotations. */
    FOREIGN(64, Parser.LARGEST);

    final int deepest;
    final int longestValue;

    Origin(int deepest, int longestValue) {
        this.deepest = deepest;
        this.longestValue = longestValue;
    }
}
