package io.reprise.spring.blocking;

import io.reprise.call.Work;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A response's body that fails with a timeout once its exchange is cut off, and so never looks merely short. */
public final class LimitedBody extends FilterInputStream {
    private final Exchange exchange;
    private boolean finished;

    public LimitedBody(InputStream body, Exchange exchange) {
        super(body);
        this.exchange = exchange;
    }

    @Override
    public int read() throws IOException {
        return limited(in::read);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        return limited(() -> in.read(buffer, offset, length));
    }

    private int limited(Work<Integer, IOException> reading) throws IOException {
        if (finished) {
            return -1;
        }
        try {
            int read = exchange.isCut() ? -1 : reading.run();
            if (!exchange.isCut()) {
                finished = read < 0;
                return read;
            }
        } catch (IOException | RuntimeException e) {
            if (!exchange.isCut()) {
                throw e;
            }
        }
        throw Exchange.timedOut();
    }

    @Override
    public void close() throws IOException {
        try {
            in.close();
        } finally {
            exchange.end();
        }
    }
}
