package io.reprise.engine;

import java.net.URI;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Found by {@link java.util.ServiceLoader}, which keeps the core free of gRPC. */
public interface LinkProvider {
    /** Returns at once, and feeds the engine its snapshots and leases from then on. */
    Link open(Settings settings, Engine engine);

    /**
     * Where policies come from.
     *
     * @param server null if the agent runs on its snapshot file alone
     * @param snapshotFile a snapshot shipped with the deployment, used while there is no better one
     */
    record Settings(
            @Nullable URI server,
            String token,
            Path cacheDirectory,
            @Nullable Path snapshotFile) {
        @Override
        public String toString() {
            return "Settings[server=" + server + "]";
        }
    }
}
