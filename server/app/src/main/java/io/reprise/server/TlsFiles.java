package io.reprise.server;

/** The variables that name the server's certificate and its key. */
public final class TlsFiles {
    public static final String CERTIFICATE = "REPRISE_TLS_CERT_FILE";
    public static final String KEY = "REPRISE_TLS_KEY_FILE";

    private TlsFiles() {}

    /** Either one turns TLS on. */
    public static boolean areNamed(Variables variables) {
        return variables.get(CERTIFICATE).isPresent() || variables.get(KEY).isPresent();
    }
}
