package io.reprise.idempotency;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** SHA-256 of a series of fields, each followed by its length so that none can run into the next. These are stored. */
final class Digest {
    private final MessageDigest sha;

    Digest() {
        try {
            sha = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
    }

    Digest add(@Nullable String field) {
        return field == null ? endField(0) : add(field.getBytes(UTF_8));
    }

    Digest add(byte[] field) {
        sha.update(field);
        return endField(field.length);
    }

    Digest add(InputStream field) throws IOException {
        return endField(field.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), sha)));
    }

    private Digest endField(long length) {
        sha.update(ByteBuffer.allocate(Long.BYTES).putLong(length).array());
        return this;
    }

    String hex() {
        return HexFormat.of().formatHex(sha.digest());
    }
}
