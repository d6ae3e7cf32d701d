package io.reprise.bench.adapters;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.launcher.LocalServer;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Here, since this module has the packaged agent beside its adapters and their libraries. */
class PinningTest {
    @Test
    @Timeout(180)
    void noCallPinsAVirtualThread(@TempDir Path disk) throws Exception {
        // With this locking mode, JDK 25 pins a thread that blocks in a monitor, as JDK 21 does.
        ProcessBuilder jvm = LocalServer.java(
                Map.of(),
                "-XX:LockingMode=1",
                "-cp",
                System.getProperty("java.class.path"),
                OnVirtualThreads.class.getName(),
                disk.toString());
        jvm.command().set(0, "../scripts/java25.sh");
        Process process = jvm.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);

        assertThat(process.waitFor()).as(output).isZero();
        assertThat(output.lines().filter(line -> line.startsWith("pinned: ")).distinct())
                .as(output)
                .containsExactly("pinned: control");
    }
}
