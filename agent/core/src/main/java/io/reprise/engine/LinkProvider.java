package io.reprise.engine;

/** Found by {@link java.util.ServiceLoader}, which keeps the core free of gRPC. */
public interface LinkProvider {
    /** Returns at once, and feeds the engine its snapshots and leases from then on. */
    Link open(LinkSettings settings, Engine engine);
}
