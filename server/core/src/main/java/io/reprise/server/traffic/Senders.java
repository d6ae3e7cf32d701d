package io.reprise.server.traffic;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** The instances of one service that have been in touch lately, and how far each has been counted. */
final class Senders {
    /** From {@link #advance}. */
    static final long COUNTED_BEFORE = -1;

    private static final int MOST_INSTANCES = 50_000;

    /** Months of reports. It keeps a made-up sequence from overflowing a sum. */
    private static final long LARGEST_GAP = 1 << 24;

    private final Map<String, Sender> byInstance = new LinkedHashMap<>();

    /**
     * Returns how many reports are missing before this one, or {@link #COUNTED_BEFORE}.
     *
     * @param droppedSoFar as the agent says. Only for its first report here, when a gap may be this server's doing.
     */
    long advance(String instance, long sequence, long droppedSoFar, long now) {
        Sender sender = touch(instance, now);
        if (sequence <= sender.sequence) {
            return COUNTED_BEFORE;
        }
        long gap = Math.min(sequence - sender.sequence - 1, LARGEST_GAP);
        long missing = sender.sequence == 0 ? Math.max(0, Math.min(gap, droppedSoFar)) : gap;
        sender.sequence = sequence;
        return missing;
    }

    boolean hasCounted(String instance, long sequence) {
        Sender sender = byInstance.get(instance);
        return sender != null && sequence <= sender.sequence;
    }

    void name(String instance, String host, long now) {
        touch(instance, now).host = host;
    }

    String hostOf(String instance) {
        Sender sender = byInstance.get(instance);
        return sender == null ? "" : sender.host;
    }

    private Sender touch(String instance, long now) {
        Sender sender = byInstance.remove(instance);
        sender = sender == null ? new Sender() : sender;
        sender.seenAt = now;
        byInstance.put(instance, sender);
        if (byInstance.size() > MOST_INSTANCES) {
            byInstance.remove(byInstance.keySet().iterator().next());
        }
        return sender;
    }

    Map<String, Long> sequences() {
        Map<String, Long> sequences = new HashMap<>();
        byInstance.forEach((instance, sender) -> sequences.put(instance, sender.sequence));
        return sequences;
    }

    void forgetBefore(long second) {
        byInstance.values().removeIf(sender -> sender.seenAt < second);
    }

    private static final class Sender {
        long sequence;
        long seenAt;
        String host = "";
    }
}
