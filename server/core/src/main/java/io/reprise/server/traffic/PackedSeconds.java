package io.reprise.server.traffic;

import io.reprise.decision.Reason;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run of seconds in about a twentieth of the memory of their {@link Counts}. Each second is its place in the run,
 * then a slot and a value for each count that is not zero, then a zero. Slots number counters, reasons and causes.
 */
final class PackedSeconds {
    private static final Counter[] COUNTERS = Counter.values();
    private static final Reason[] REASONS = Reason.values();
    private static final int FIRST_COUNTER = 1;
    private static final int FIRST_REASON = FIRST_COUNTER + COUNTERS.length;
    private static final int FIRST_CAUSE = FIRST_REASON + REASONS.length;

    private final byte[] bytes;
    private final List<String> causes;

    PackedSeconds(@Nullable Counts[] seconds) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        List<String> names = new ArrayList<>();
        for (int place = 0; place < seconds.length; place++) {
            Counts counts = seconds[place];
            if (counts == null) {
                continue;
            }
            write(out, place);
            for (int i = 0; i < COUNTERS.length; i++) {
                writeUnlessZero(out, FIRST_COUNTER + i, counts.get(COUNTERS[i]));
            }
            for (int i = 0; i < REASONS.length; i++) {
                writeUnlessZero(out, FIRST_REASON + i, counts.ended(REASONS[i]));
            }
            counts.causes().forEach((cause, attempts) -> {
                if (!names.contains(cause)) {
                    names.add(cause.intern());
                }
                writeUnlessZero(out, FIRST_CAUSE + names.indexOf(cause), attempts);
            });
            write(out, 0);
        }
        bytes = out.toByteArray();
        causes = List.copyOf(names);
    }

    @Nullable
    Counts[] unpack(int length) {
        @Nullable Counts[] seconds = new Counts[length];
        ByteBuffer in = ByteBuffer.wrap(bytes);
        while (in.hasRemaining()) {
            Counts counts = new Counts();
            seconds[(int) read(in)] = counts;
            for (int slot = (int) read(in); slot != 0; slot = (int) read(in)) {
                if (slot >= FIRST_CAUSE) {
                    counts.addCause(causes.get(slot - FIRST_CAUSE), read(in));
                } else if (slot >= FIRST_REASON) {
                    counts.add(REASONS[slot - FIRST_REASON], read(in));
                } else {
                    counts.add(COUNTERS[slot - FIRST_COUNTER], read(in));
                }
            }
        }
        return seconds;
    }

    private static void writeUnlessZero(ByteArrayOutputStream out, int slot, long value) {
        if (value != 0) {
            write(out, slot);
            write(out, value);
        }
    }

    /** Seven bits a byte, lowest first; the top bit says that more follow. */
    private static void write(ByteArrayOutputStream out, long value) {
        for (; value >>> 7 != 0; value >>>= 7) {
            out.write((int) value | 0x80);
        }
        out.write((int) value);
    }

    private static long read(ByteBuffer in) {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = in.get();
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }
}
