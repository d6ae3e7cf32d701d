package io.reprise.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A private certificate authority, made with the commands of docs/access.md. */
record Authority(Path certificate, Path key) {

    static Authority in(Path folder, String name) throws Exception {
        Authority made = new Authority(folder.resolve(name + ".pem"), folder.resolve(name + ".key"));
        openssl(made.certificate, made.key, "-subj", "/CN=" + name);
        return made;
    }

    /** Writes a certificate for {@code localhost}, and so not for 127.0.0.1. */
    void issue(String subject, Path certificateFile, Path keyFile) throws Exception {
        openssl(
                certificateFile,
                keyFile,
                "-subj",
                "/CN=" + subject,
                "-CA",
                certificate.toString(),
                "-CAkey",
                key.toString(),
                "-addext",
                "basicConstraints=CA:FALSE",
                "-addext",
                "subjectAltName=DNS:localhost");
    }

    SSLContext trusted() throws Exception {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        try (InputStream pem = Files.newInputStream(certificate)) {
            store.setCertificateEntry(
                    "ca", CertificateFactory.getInstance("X.509").generateCertificate(pem));
        }
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context;
    }

    private static void openssl(Path certificate, Path key, String... more) throws Exception {
        ProcessBuilder command = new ProcessBuilder(
                "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -days 2".split(" "));
        command.command().addAll(List.of("-out", certificate.toString(), "-keyout", key.toString()));
        command.command().addAll(List.of(more));
        Packaged.Finished made = Packaged.run(command);
        assertThat(made.exit()).as(made.err()).isZero();
    }
}
