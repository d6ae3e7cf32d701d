package io.reprise.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.quarkus.runtime.BlockingOperationControl;
import jakarta.ws.rs.ext.Provider;
import jakarta.ws.rs.ext.ReaderInterceptor;
import jakarta.ws.rs.ext.ReaderInterceptorContext;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.regex.Pattern;

/** Refuses a body that is too large, whether or not its length is declared, and one that would be read as null. */
@Provider
public class Bodies implements ReaderInterceptor {
    static final int LARGEST = 8 << 20;
    private static final int SMALL = 64 << 10;
    private static final Pattern YAML_ANCHOR = Pattern.compile("(?<![^\\s\\[{,\\x00])&\\S");
    private static final Duration LONGEST_UPLOAD = Duration.ofSeconds(60);

    private final LargeBodyTurn turn;

    Bodies(LargeBodyTurn turn) {
        this.turn = turn;
    }

    @Override
    public Object aroundReadFrom(ReaderInterceptorContext context) throws IOException {
        // An endpoint that takes a stream keeps it out of memory, and has a limit of its own.
        if (context.getType() == InputStream.class) {
            return context.proceed();
        }
        String declared = context.getHeaders().getFirst("Content-Length");
        requireAllowed(declared == null ? 0 : Long.parseLong(declared));
        context.setInputStream(new ByteArrayInputStream(read(context.getInputStream())));
        Object body = context.proceed();
        if (body == null) {
            throw new ApiException(400, "malformed", "This request needs a body.");
        }
        return body;
    }

    private byte[] read(InputStream in) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        byte[] chunk = new byte[8192];
        long start = System.nanoTime();
        for (int length = next(in, chunk); length >= 0; length = next(in, chunk)) {
            body.write(chunk, 0, length);
            requireAllowed(body.size());
            if (body.size() > SMALL) {
                turn.take();
            }
            // Or one slow sender could keep its turn for ever.
            if (System.nanoTime() - start > LONGEST_UPLOAD.toNanos()) {
                throw new ApiException(
                        408, "too-slow", "A request body must arrive within " + LONGEST_UPLOAD.toSeconds() + " s.");
            }
        }
        // Aliases can make a small text as costly as the largest. Only a sign-in is read where it may not wait.
        if (body.size() <= SMALL
                && BlockingOperationControl.isBlockingAllowed()
                && YAML_ANCHOR.matcher(body.toString(UTF_8)).find()) {
            turn.take();
        }
        return body.toByteArray();
    }

    /** A client that hangs up is no fault of the server's, and must not fill its log. */
    private static int next(InputStream in, byte[] chunk) {
        try {
            return in.read(chunk);
        } catch (IOException e) {
            throw new ApiException(400, "malformed", "The body did not arrive whole: " + e.getMessage());
        }
    }

    private static void requireAllowed(long bytes) {
        if (bytes > LARGEST) {
            throw new ApiException(413, "too-large", "A request body may be at most " + (LARGEST >> 20) + " MiB.");
        }
    }
}
