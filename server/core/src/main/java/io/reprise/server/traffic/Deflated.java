package io.reprise.server.traffic;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** Compressed content, for what is written once and seldom read. */
public final class Deflated {
    private Deflated() {}

    public interface Use<T> {
        void accept(T stream) throws IOException;
    }

    public static byte[] write(Use<DataOutputStream> writer) {
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        ByteArrayOutputStream deflated = new ByteArrayOutputStream();
        try (DeflaterOutputStream out = new DeflaterOutputStream(deflated)) {
            writer.accept(new DataOutputStream(plain));
            plain.writeTo(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return deflated.toByteArray();
    }

    public static void read(byte[] content, Use<DataInputStream> reader) {
        try (InflaterInputStream in = new InflaterInputStream(new ByteArrayInputStream(content))) {
            reader.accept(new DataInputStream(new ByteArrayInputStream(in.readAllBytes())));
        } catch (IOException e) {
            throw new UncheckedIOException("A block of traffic history is damaged", e);
        }
    }
}
