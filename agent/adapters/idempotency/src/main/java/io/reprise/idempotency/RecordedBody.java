package io.reprise.idempotency;

import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.WriteListener;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * A response's body, copied up to a limit. It is held back until it has been stored, so a caller that has seen it can
 * count on its replay. One that outgrows the limit or is written asynchronously is let through sooner.
 */
final class RecordedBody extends ServletOutputStream {
    private final ServletResponse response;
    private final int limit;
    private @Nullable ByteArrayOutputStream copy = new ByteArrayOutputStream();
    private boolean held = true;

    RecordedBody(ServletResponse response, int limit) {
        this.response = response;
        this.limit = limit;
    }

    @Override
    public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (copy != null && length > limit - copy.size()) {
            letThrough();
            copy = null;
        }
        if (copy != null) {
            copy.write(bytes, offset, length);
        }
        send(() -> response.getOutputStream().write(bytes, offset, length));
    }

    @Override
    public void flush() throws IOException {
        send(response::flushBuffer);
    }

    /** Sends what was held, and from now on whatever is written. */
    void letThrough() throws IOException {
        ByteArrayOutputStream waiting = held ? copy : null;
        held = false;
        if (waiting != null && waiting.size() > 0) {
            send(() -> waiting.writeTo(response.getOutputStream()));
        }
    }

    private void send(Sending sending) throws IOException {
        try {
            if (!held) {
                sending.run();
            }
        } catch (IOException callerGone) {
            // The handler should finish all the same, as long as the caller's retry can be given the copy.
            if (copy == null) {
                throw callerGone;
            }
        }
    }

    void clear() {
        copy = new ByteArrayOutputStream();
    }

    /** Null if the body outgrew the limit. */
    byte @Nullable [] copy() {
        return copy == null ? null : copy.toByteArray();
    }

    @Override
    public boolean isReady() {
        return held || stream().isReady();
    }

    @Override
    public void setWriteListener(WriteListener listener) {
        stream().setWriteListener(listener);
    }

    private ServletOutputStream stream() {
        try {
            return response.getOutputStream();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private interface Sending {
        void run() throws IOException;
    }
}
