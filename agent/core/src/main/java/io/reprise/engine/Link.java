package io.reprise.engine;

import io.reprise.call.LinkStatus;
import io.reprise.telemetry.Sample;
import java.util.List;

/** An engine's way to the server. No method blocks on the network. */
public interface Link {
    /** {@link Engine#declarations()} has changed. */
    void targetsChanged();

    /**
     * What the engine has counted since its last report. Never empty.
     *
     * @param earlyNanos how long before the next regular report this one comes, or 0 if it is regular
     */
    void report(List<Sample> samples, long earlyNanos);

    default LinkStatus status() {
        return LinkStatus.NEVER_CONNECTED;
    }

    /** Returns promptly, after a brief try at sending what is left. */
    void close();
}
