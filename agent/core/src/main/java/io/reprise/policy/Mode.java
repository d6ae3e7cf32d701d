package io.reprise.policy;

/** Whether a policy acts on calls. */
public enum Mode {
    ENFORCE,
    /** Changes nothing about a call, and reports what enforcing would have done. */
    OBSERVE
}
