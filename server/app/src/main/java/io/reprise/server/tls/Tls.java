package io.reprise.server.tls;

import static java.util.Objects.requireNonNull;

import io.grpc.util.AdvancedTlsX509KeyManager;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.arc.Unremovable;
import io.quarkus.vertx.http.HttpServerOptionsCustomizer;
import io.reprise.server.BadSettingException;
import io.reprise.server.TlsFiles;
import io.reprise.server.Variables;
import io.reprise.server.loop.Loop;
import io.reprise.server.loop.Loops;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.KeyCertOptions;
import jakarta.inject.Singleton;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.Set;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Turns the port into a TLS one if a certificate is set, and takes up a renewed one without dropping a connection. */
@Singleton
@Unremovable
public class Tls implements HttpServerOptionsCustomizer {
    private static final Logger LOG = Logger.getLogger(Tls.class);

    private final Variables variables = Variables.ofThisProcess();
    private final AdvancedTlsX509KeyManager keys = new AdvancedTlsX509KeyManager();
    private final Loops loops;
    private final MeterRegistry metrics;
    private volatile @Nullable Credentials serving;
    private String lastProblem = "";

    Tls(Loops loops, MeterRegistry metrics) {
        this.loops = loops;
        this.metrics = metrics;
    }

    /** Throws a {@link BadSettingException} if the files will not do. */
    public static void check(Variables variables) {
        if (TlsFiles.areNamed(variables)) {
            Credentials.read(variables);
        }
    }

    @Override
    public void customizeHttpServer(HttpServerOptions options) {
        if (!TlsFiles.areNamed(variables)) {
            return;
        }
        serve(Credentials.read(variables));
        options.setSsl(true)
                .setUseAlpn(true)
                .setKeyCertOptions(KeyCertOptions.wrap(keys))
                .setEnabledSecureTransportProtocols(Set.of("TLSv1.2", "TLSv1.3"));
        loops.every(Duration.ofSeconds(2), Loop.HOUSEKEEPING, "Looking for a renewed certificate", this::renew);
        Gauge.builder(
                        "reprise.certificate.expiry.timestamp",
                        () -> requireNonNull(serving)
                                .certificate()
                                .getNotAfter()
                                .toInstant()
                                .getEpochSecond())
                .baseUnit("seconds")
                .description("When the server's certificate expires")
                .register(metrics);
    }

    /** The two files are seldom replaced at the same instant, so a bad pair is passed over until it is good. */
    private void renew() {
        try {
            Credentials read = Credentials.read(variables);
            lastProblem = "";
            if (!read.chain().equals(requireNonNull(serving).chain())) {
                serve(read);
            }
        } catch (BadSettingException e) {
            String problem = String.valueOf(e.getMessage());
            if (!problem.equals(lastProblem)) {
                LOG.warn(problem + " Still serving " + serving);
            }
            lastProblem = problem;
        }
    }

    private void serve(Credentials credentials) {
        keys.updateIdentityCredentials(credentials.chain().toArray(X509Certificate[]::new), credentials.key());
        serving = credentials;
        try {
            credentials.certificate().checkValidity();
            LOG.info("Serving " + credentials);
        } catch (GeneralSecurityException e) {
            LOG.warn("Clients will refuse " + credentials + ": it has expired, or is not valid yet");
        }
    }
}
