package io.reprise.bench.faults;

import com.fasterxml.jackson.databind.JsonNode;
import io.reprise.launcher.Api;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Edits two services together, again and again, and remembers what the server acknowledged. */
final class Edits implements AutoCloseable {
    private static final Pattern STATUS = Pattern.compile(" answered (\\d+): ");

    private final Api api;
    private final String run = "edit-" + UUID.randomUUID().toString().substring(0, 8);
    private final Map<String, Long> revisionsByEdit = new ConcurrentHashMap<>();
    private final Set<String> unclearRefusals = ConcurrentHashMap.newKeySet();
    private final AtomicInteger refused = new AtomicInteger();
    private final AtomicLong slowestRefusal = new AtomicLong();
    private final Thread thread;
    private volatile boolean closed;

    Edits(Api api, Duration pause) {
        this.api = api;
        thread = Waits.daemon("edits", () -> {
            for (int number = 1; !closed; number++) {
                LockSupport.parkNanos(edit(run + "-" + number) ? pause.toNanos() : 100_000_000);
            }
        });
    }

    private boolean edit(String name) {
        long start = System.nanoTime();
        try {
            String file = "services: {left: {hosts: [%s.left]}, right: {hosts: [%s.right]}}".formatted(name, name);
            JsonNode saved = api.post("apply?overwrite=true&comment=" + name, "application/yaml", file);
            revisionsByEdit.put(name, saved.required("revision").asLong());
            return true;
        } catch (IOException e) {
            // A server that has been killed says nothing.
            Matcher status = STATUS.matcher(String.valueOf(e.getMessage()));
            if (status.find()) {
                refused.incrementAndGet();
                slowestRefusal.accumulateAndGet(System.nanoTime() - start, Math::max);
                if (!status.group(1).equals("503")) {
                    unclearRefusals.add(e.toString());
                }
            }
        } catch (InterruptedException e) {
            closed = true;
        }
        return false;
    }

    /** Returns how many seconds it took. */
    double awaitAcknowledged(int more) throws Exception {
        int wanted = revisionsByEdit.size() + more;
        return Waits.until("edits are acknowledged", () -> revisionsByEdit.size() >= wanted);
    }

    void awaitRefused(int more) throws Exception {
        int wanted = refused.get() + more;
        Waits.until("edits are refused", () -> refused.get() >= wanted);
    }

    /** Stops, and compares what was acknowledged with what is stored and what is in force. */
    void verify(Findings findings) throws IOException, InterruptedException {
        close();
        Map<String, Long> stored = new LinkedHashMap<>();
        int halfApplied = 0;
        long before = Long.MAX_VALUE;
        for (JsonNode page = revisions(before); !page.isEmpty(); page = revisions(before)) {
            for (JsonNode each : page) {
                long number = each.at("/revision/number").asLong();
                findings.require(before == Long.MAX_VALUE || number == before - 1, "No revision follows " + number);
                before = number;
                String edit = each.at("/revision/comment").asText();
                if (edit.startsWith(run)) {
                    stored.put(edit, number);
                    halfApplied += each.required("changes").size() == 2 ? 0 : 1;
                }
            }
        }
        long lost = revisionsByEdit.entrySet().stream()
                .filter(edit -> !stored.entrySet().contains(edit))
                .count();
        String last = stored.keySet().iterator().next();
        for (String side : List.of("left", "right")) {
            findings.require(
                    api.get("policies/services/" + side).toString().contains(last + "." + side),
                    "The service " + side + " is not as the last stored edit left it");
        }
        findings.figure("acknowledgedEdits", revisionsByEdit.size());
        findings.figure("lostEdits", (double) lost);
        findings.figure("halfAppliedEdits", halfApplied);
        findings.require(lost == 0 && halfApplied == 0, lost + " edits were lost and " + halfApplied + " half applied");
        findings.require(unclearRefusals.isEmpty(), "Edits were refused with other than 503: " + unclearRefusals);
        if (refused.get() > 0) {
            findings.target("slowestRefusalSeconds", slowestRefusal.get() / 1e9, 10);
        }
    }

    private JsonNode revisions(long before) throws IOException, InterruptedException {
        return api.get("revisions?limit=200" + (before == Long.MAX_VALUE ? "" : "&before=" + before));
    }

    @Override
    public void close() throws InterruptedIOException {
        closed = true;
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }
}
