package io.reprise.engine;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import org.jspecify.annotations.Nullable;

/** The agent's logger, {@code io.reprise}. It is set up on first use, which keeps it out of start-up. */
public final class Log {
    private static final Logger LOGGER = System.getLogger("io.reprise");

    private Log() {}

    static boolean isOn(Level level) {
        return LOGGER.isLoggable(level);
    }

    public static void write(Level level, String message) {
        write(level, message, null);
    }

    public static void write(Level level, String message, @Nullable Throwable error) {
        try {
            LOGGER.log(level, message, error);
        } catch (RuntimeException brokenHandler) {
            // There is nowhere left to report it, and it must not fail the host's call.
        }
    }
}
