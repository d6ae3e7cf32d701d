package io.reprise.server.traffic;

import io.reprise.telemetry.Counts;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One series' counts over time, packed. Each cell is its distance in seconds from the one before, its length, and its
 * {@link Packing}. Cells may come in any order, and those of the same time add up. Only the last is kept unpacked, so
 * that adding to it is cheap. Reading changes nothing; otherwise it is not safe for concurrent use.
 */
public final class Tape {
    private static final byte[] EMPTY = {};

    /** Each cell has few causes, but they may be new ones every time. Any more are counted as the other cause. */
    private static final int MOST_CAUSES = 4 * Counts.MOST_CAUSES;

    private byte[] bytes = EMPTY;
    private List<String> causes = List.of();

    /** What the first packed cell's distance is from. */
    private long origin;

    private long lastPackedAt;
    private @Nullable Counts open;
    private long openAt;

    /** Must neither change the counts nor keep them. */
    public interface Visitor {
        void visit(long epochSecond, Counts counts);
    }

    public void add(long epochSecond, Counts counts) {
        if (epochSecond != openAt) {
            pack();
        }
        openAt = epochSecond;
        open = (open == null ? new Counts() : open).add(counts);
    }

    private void pack() {
        Counts last = open;
        if (last != null) {
            open = null;
            append(openAt, last);
        }
    }

    /** Adds a cell that nothing is likely to be added to. */
    void append(long epochSecond, Counts counts) {
        byte[] cell = Packing.pack(counts, this::numberOf);
        byte[] head = new Packing()
                .writeSigned(epochSecond - lastPackedAt)
                .write(cell.length)
                .toBytes();
        bytes = ByteBuffer.allocate(bytes.length + head.length + cell.length)
                .put(bytes)
                .put(head)
                .put(cell)
                .array();
        lastPackedAt = epochSecond;
    }

    private int numberOf(String name) {
        String cause = causes.size() < MOST_CAUSES || causes.contains(name) ? name : Counts.OTHER_CAUSE;
        if (!causes.contains(cause)) {
            List<String> more = new ArrayList<>(causes);
            more.add(cause.intern());
            causes = List.copyOf(more);
        }
        return causes.indexOf(cause);
    }

    int packedBytes() {
        return bytes.length;
    }

    long lastPackedAt() {
        return lastPackedAt;
    }

    public void forEach(Visitor visitor) {
        forEach(Long.MIN_VALUE, Long.MAX_VALUE, visitor);
    }

    /** The cells from {@code from} until just before {@code to}. The others are not unpacked. */
    public void forEach(long from, long to, Visitor visitor) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        for (long at = origin; in.hasRemaining(); ) {
            at += Packing.readSigned(in);
            int end = (int) Packing.read(in) + in.position();
            if (at >= from && at < to) {
                visitor.visit(at, Packing.unpack(in, end, causes));
            }
            in.position(end);
        }
        if (open != null && openAt >= from && openAt < to) {
            visitor.visit(openAt, open);
        }
    }

    /** Drops cells from the front until one is not so old, and says whether any is left. */
    boolean forgetBefore(long epochSecond) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        int cut = 0;
        while (in.hasRemaining()) {
            long at = origin + Packing.readSigned(in);
            if (at >= epochSecond) {
                break;
            }
            origin = at;
            cut = (int) Packing.read(in) + in.position();
            in.position(cut);
        }
        bytes = cut == 0 ? bytes : Arrays.copyOfRange(bytes, cut, bytes.length);
        if (openAt < epochSecond) {
            open = null;
        }
        return bytes.length > 0 || open != null;
    }

    public void writeTo(DataOutput out) throws IOException {
        Tape whole = new Tape();
        whole.bytes = bytes;
        whole.causes = causes;
        whole.lastPackedAt = lastPackedAt;
        if (open != null) {
            whole.append(openAt, open);
        }
        out.writeLong(origin);
        out.writeLong(whole.lastPackedAt);
        out.writeInt(whole.causes.size());
        for (String cause : whole.causes) {
            out.writeUTF(cause);
        }
        out.writeInt(whole.bytes.length);
        out.write(whole.bytes);
    }

    public static Tape readFrom(DataInput in) throws IOException {
        Tape tape = new Tape();
        tape.origin = in.readLong();
        tape.lastPackedAt = in.readLong();
        String[] causes = new String[in.readInt()];
        for (int i = 0; i < causes.length; i++) {
            causes[i] = in.readUTF();
        }
        tape.causes = List.of(causes);
        tape.bytes = new byte[in.readInt()];
        in.readFully(tape.bytes);
        return tape;
    }
}
