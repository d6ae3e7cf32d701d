package io.reprise.idempotency;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reprise.chain.Marks;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;

/**
 * A response as it is stored. The first byte names the format; then come the status, a count of headers, their names
 * and values, and the content. Numbers are big-endian 32-bit, and each text or content follows its length in bytes.
 */
final class Result {
    /** The content is the body. */
    static final int BODY = 1;

    /** The handler called {@code sendError}, and the content is its message. The container renders the page. */
    static final int ERROR_PAGE = 2;

    /** The response was past the limit, so only its status is kept. */
    static final int TOO_LARGE = 3;

    private Result() {}

    static byte[] encode(int format, int status, List<Map.Entry<String, String>> headers, byte[] content) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeByte(format);
            out.writeInt(status);
            out.writeInt(headers.size());
            for (Map.Entry<String, String> header : headers) {
                write(out, header.getKey().getBytes(UTF_8));
                write(out, header.getValue().getBytes(UTF_8));
            }
            write(out, content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static void replay(byte[] stored, HttpServletResponse response) throws IOException, Refusal {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(stored));
        int format = in.readByte();
        int status = in.readInt();
        if (format == TOO_LARGE) {
            throw new Refusal(
                    500,
                    "response-not-kept",
                    "This request was handled and answered " + status + ", but the response was too large to keep.");
        }
        response.setStatus(status);
        String previous = "";
        for (int left = in.readInt(); left > 0; left--) {
            String name = new String(read(in), UTF_8);
            String value = new String(read(in), UTF_8);
            if (name.equals(previous)) {
                response.addHeader(name, value);
            } else {
                response.setHeader(name, value);
            }
            previous = name;
        }
        response.setHeader("Idempotent-Replayed", "true");
        if (status >= HttpServletResponse.SC_BAD_REQUEST) {
            response.setHeader(Marks.SPENT, Marks.SET);
        }
        byte[] content = read(in);
        if (format == ERROR_PAGE) {
            response.sendError(status, content.length == 0 ? null : new String(content, UTF_8));
        } else {
            response.getOutputStream().write(content);
        }
    }

    private static void write(DataOutputStream out, byte[] field) throws IOException {
        out.writeInt(field.length);
        out.write(field);
    }

    private static byte[] read(DataInputStream in) throws IOException {
        return in.readNBytes(in.readInt());
    }
}
