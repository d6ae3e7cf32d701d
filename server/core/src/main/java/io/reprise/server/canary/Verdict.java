package io.reprise.server.canary;

/** What a comparison shows, from best to worst. */
public enum Verdict {
    /** There is enough data to rule out the least harm that counts. */
    FINE,
    TOO_LITTLE_DATA,
    /** The canary's figures are worse, but chance, a burst or a few sick agents could explain it. */
    SUSPECT,
    WORSE
}
