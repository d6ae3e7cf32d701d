package io.reprise.bench.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reprise.Reprise;
import io.reprise.launcher.LocalServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.LogManager;
import java.util.stream.Stream;

/** Thousands of real agents, over several JVMs: one with all their threads spends its time starting and ending them. */
final class Herd implements AutoCloseable {
    private static final int AGENTS_A_JVM = 1_000;
    private static final String HELD = "held";

    private final List<Process> jvms = new ArrayList<>();

    Herd(Rig rig, int agents) throws IOException {
        for (int left = agents; left > 0; left -= AGENTS_A_JVM) {
            jvms.add(LocalServer.java(
                            Map.of("REPRISE_TOKEN", rig.agentToken),
                            "-XX:TieredStopAtLevel=1",
                            "-XX:+UseSerialGC",
                            "-cp",
                            System.getProperty("java.class.path"),
                            Herd.class.getName(),
                            Integer.toString(Math.min(left, AGENTS_A_JVM)),
                            rig.urls(),
                            rig.directory.resolve("cache").toString())
                    .redirectErrorStream(true)
                    .start());
        }
    }

    void awaitHeld(Rig.Saved saved) throws IOException {
        for (Process jvm : jvms) {
            Writer orders = jvm.outputWriter(UTF_8);
            orders.write(saved.revision() + "\n");
            orders.flush();
        }
        for (Process jvm : jvms) {
            String answer = jvm.inputReader(UTF_8).readLine();
            if (!HELD.equals(answer)) {
                throw new IOException("Some of the herd's agents do not hold " + saved + ": " + answer);
            }
        }
    }

    @Override
    public void close() {
        jvms.forEach(Process::destroyForcibly);
    }

    /** Answers each revision on its input once all its agents hold it, and ends with that input. */
    public static void main(String[] args) throws Exception {
        LogManager.getLogManager().reset();
        List<Reprise> agents = Stream.generate(
                        () -> Rig.agent(args[1], String.valueOf(System.getenv("REPRISE_TOKEN")), Path.of(args[2])))
                .limit(Integer.parseInt(args[0]))
                .toList();
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String revision = orders.readLine(); revision != null; revision = orders.readLine()) {
            Rig.awaitHeld(Long.parseLong(revision), agents);
            System.out.println(HELD);
        }
    }
}
