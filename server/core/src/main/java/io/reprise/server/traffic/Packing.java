package io.reprise.server.traffic;

import io.reprise.decision.Reason;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Histogram;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

/**
 * {@link Counts} in about a twentieth of their memory, as whole numbers of variable length. For the counters and then
 * the reasons: a mask of those that are not zero, and their values. Then pairs of a slot and a value, for the buckets and
 * the causes. The database holds this form.
 */
final class Packing {
    private static final Counter[] COUNTERS = Counter.values();
    private static final Reason[] REASONS = Reason.values();
    private static final Histogram[] HISTOGRAMS = Histogram.values();

    /** A slot's low bits are 0 for a cause and otherwise number the histogram. The rest is the cause or the bucket. */
    private static final int KIND_BITS = 3;

    private byte[] bytes = new byte[64];
    private int length;

    /** @param causes gives each cause its number */
    static byte[] pack(Counts counts, ToIntFunction<String> causes) {
        Packing out = new Packing();
        out.writeMasked(COUNTERS, counts::get);
        out.writeMasked(REASONS, counts::ended);
        counts.causes()
                .forEach((cause, attempts) ->
                        out.write((long) causes.applyAsInt(cause) << KIND_BITS).write(attempts));
        for (int i = 0; i < HISTOGRAMS.length; i++) {
            int kind = i + 1;
            // Buckets go by their distance from the one before, which fits a byte and repeats.
            int[] previous = {0};
            counts.forEach(HISTOGRAMS[i], (bucket, calls) -> {
                out.write((long) (bucket - previous[0]) << KIND_BITS | kind).write(calls);
                previous[0] = bucket;
            });
        }
        return out.toBytes();
    }

    /** Reads up to position {@code end}. */
    static Counts unpack(ByteBuffer in, int end, List<String> causes) {
        Counts counts = new Counts();
        for (long mask = read(in); mask != 0; mask &= mask - 1) {
            counts.add(COUNTERS[Long.numberOfTrailingZeros(mask)], read(in));
        }
        for (long mask = read(in); mask != 0; mask &= mask - 1) {
            counts.add(REASONS[Long.numberOfTrailingZeros(mask)], read(in));
        }
        int previousKind = 0;
        int bucket = 0;
        while (in.position() < end) {
            int slot = (int) read(in);
            int kind = slot & ((1 << KIND_BITS) - 1);
            if (kind == 0) {
                counts.addCause(causes.get(slot >> KIND_BITS), read(in));
            } else {
                bucket = (kind == previousKind ? bucket : 0) + (slot >> KIND_BITS);
                counts.add(HISTOGRAMS[kind - 1], bucket, read(in));
            }
            previousKind = kind;
        }
        return counts;
    }

    private <T> void writeMasked(T[] all, ToLongFunction<T> value) {
        long mask = 0;
        for (int i = 0; i < all.length; i++) {
            mask |= value.applyAsLong(all[i]) == 0 ? 0 : 1L << i;
        }
        write(mask);
        for (; mask != 0; mask &= mask - 1) {
            write(value.applyAsLong(all[Long.numberOfTrailingZeros(mask)]));
        }
    }

    /** Seven bits a byte, lowest first; the top bit says that more follow. */
    Packing write(long value) {
        if (length + 10 > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * bytes.length);
        }
        for (; value >>> 7 != 0; value >>>= 7) {
            bytes[length++] = (byte) (value | 0x80);
        }
        bytes[length++] = (byte) value;
        return this;
    }

    static long read(ByteBuffer in) {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = in.get();
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    /** With the sign in the lowest bit, so that a small negative number is short too. */
    Packing writeSigned(long value) {
        return write(value << 1 ^ value >> 63);
    }

    static long readSigned(ByteBuffer in) {
        long value = read(in);
        return value >>> 1 ^ -(value & 1);
    }

    byte[] toBytes() {
        return Arrays.copyOf(bytes, length);
    }
}
