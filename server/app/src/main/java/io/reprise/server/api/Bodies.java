package io.reprise.server.api;

import jakarta.ws.rs.ext.Provider;
import jakarta.ws.rs.ext.ReaderInterceptor;
import jakarta.ws.rs.ext.ReaderInterceptorContext;
import java.io.ByteArrayInputStream;
import java.io.IOException;

/** Refuses a body that is too large, whether or not its length is declared, and one that would be read as null. */
@Provider
public class Bodies implements ReaderInterceptor {
    static final int LARGEST = 8 << 20;

    @Override
    public Object aroundReadFrom(ReaderInterceptorContext context) throws IOException {
        byte[] bytes = context.getInputStream().readNBytes(LARGEST + 1);
        if (bytes.length > LARGEST) {
            throw new ApiException(413, "too-large", "A request body may be at most " + (LARGEST >> 20) + " MiB.");
        }
        context.setInputStream(new ByteArrayInputStream(bytes));
        Object body = context.proceed();
        if (body == null) {
            throw new ApiException(400, "malformed", "This request needs a body.");
        }
        return body;
    }
}
