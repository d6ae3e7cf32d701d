package io.reprise.bench.adapters;

import io.reprise.Reprise;
import java.io.InputStream;
import java.net.URI;

/** A large body through an HTTP adapter, on a real socket. */
interface Transfer {
    /** Sends a PUT. */
    void upload(Reprise reprise, URI uri, InputStream body) throws Exception;

    /** Returns how many bytes it read. */
    long download(Reprise reprise, URI uri) throws Exception;
}
