package io.reprise.spring.http;

import io.reprise.http.HttpCall;
import java.net.SocketException;

/** Counts the resends that only a JVM-wide property could switch off, so that each uses up a retry. */
public final class HiddenResends {
    private HiddenResends() {}

    /** The JDK's client sends a GET or HEAD once more when the connection closes unanswered. This has no type. */
    public static int ofJdkClient(String method, Throwable error) {
        boolean resent = (method.equals("GET") || method.equals("HEAD")) && HttpCall.isJdkDrop(error);
        return resent ? 1 : 0;
    }

    /** {@code HttpURLConnection} does the same with any request whose body it does not stream. */
    public static int ofUrlConnection(Throwable error) {
        return error.getClass() == SocketException.class ? 1 : 0;
    }
}
