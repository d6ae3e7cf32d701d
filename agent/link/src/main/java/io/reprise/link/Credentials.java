package io.reprise.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reprise.engine.LinkSettings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** The agent's token and the authorities it trusts. Their files are read at each use, so either can be replaced. */
final class Credentials {
    private static final int LARGEST_TOKEN_KB = 4;
    private static final int LARGEST_BUNDLE_KB = 1024;

    private final LinkSettings settings;

    Credentials(LinkSettings settings) {
        this.settings = settings;
    }

    /** The exception's message says what is wrong with the file, and never quotes it. */
    String token() throws IOException {
        Path file = settings.tokenFile();
        if (file == null) {
            return settings.token();
        }
        String name = "the token file " + file;
        String token = read(file, name, LARGEST_TOKEN_KB).strip();
        if (!LinkSettings.isToken(token)) {
            throw new IOException(name + (token.isEmpty() ? " is empty" : " must hold the token alone, in UTF-8"));
        }
        return token;
    }

    SSLContext tls() throws IOException {
        Path file = settings.caFile();
        String name = file == null ? "the JVM's trust store" : "the CA file " + file;
        try {
            return file == null ? SSLContext.getDefault() : trusting(read(file, name, LARGEST_BUNDLE_KB));
        } catch (GeneralSecurityException e) {
            String rule = file == null ? " cannot be used" : " must hold PEM certificates alone, in UTF-8";
            throw new IOException(name + rule + " (" + e.getMessage() + ")", e);
        }
    }

    private static SSLContext trusting(String pem) throws GeneralSecurityException, IOException {
        KeyStore authorities = KeyStore.getInstance(KeyStore.getDefaultType());
        authorities.load(null, null);
        InputStream bundle = new ByteArrayInputStream(pem.getBytes(UTF_8));
        for (Certificate authority : CertificateFactory.getInstance("X.509").generateCertificates(bundle)) {
            authorities.setCertificateEntry("ca" + authorities.size(), authority);
        }
        if (authorities.size() == 0) {
            throw new GeneralSecurityException("it has none");
        }
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(authorities);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context;
    }

    private static String read(Path file, String name, int largestKb) throws IOException {
        byte[] bytes;
        try (InputStream in = Files.newInputStream(file)) {
            bytes = in.readNBytes(largestKb * 1024 + 1);
        } catch (NoSuchFileException e) {
            throw new IOException(name + " does not exist", e);
        } catch (IOException e) {
            throw new IOException(name + " cannot be read (" + e + ")", e);
        }
        if (bytes.length > largestKb * 1024) {
            throw new IOException(name + " is larger than " + largestKb + " kB");
        }
        // A bundle joined from several files can have a byte order mark before each.
        return new String(bytes, UTF_8).replace("\uFEFF", "");
    }
}
