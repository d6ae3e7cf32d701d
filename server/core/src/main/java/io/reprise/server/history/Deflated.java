package io.reprise.server.history;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** The content of a block. */
final class Deflated {
    private Deflated() {}

    interface Use<T> {
        void accept(T stream) throws IOException;
    }

    static byte[] write(Use<DataOutputStream> writer) {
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

    static void read(byte[] content, Use<DataInputStream> reader) {
        try (InflaterInputStream in = new InflaterInputStream(new ByteArrayInputStream(content))) {
            reader.accept(new DataInputStream(new ByteArrayInputStream(in.readAllBytes())));
        } catch (IOException e) {
            throw new UncheckedIOException("A block of traffic history is damaged", e);
        }
    }
}
