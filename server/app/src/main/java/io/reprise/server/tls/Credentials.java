package io.reprise.server.tls;

import static io.reprise.server.TlsFiles.CERTIFICATE;
import static io.reprise.server.TlsFiles.KEY;

import io.reprise.server.BadSettingException;
import io.reprise.server.Variables;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.PemKeyCertOptions;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.X509KeyManager;

/** A certificate chain, the server's own first, and the key that is known to belong to it. */
record Credentials(List<X509Certificate> chain, PrivateKey key) {
    static Credentials read(Variables variables) {
        String certificateFile = CERTIFICATE + " (" + variables.require(CERTIFICATE, KEY) + ")";
        String keyFile = KEY + " (" + variables.require(KEY, CERTIFICATE) + ")";
        Buffer certificates = Buffer.buffer(variables.file(CERTIFICATE));
        Buffer key = Buffer.buffer(variables.file(KEY));
        if (!certificates.toString().contains("-----BEGIN CERTIFICATE-----")) {
            throw new BadSettingException(certificateFile + " holds no PEM certificate.");
        }
        if (key.toString().matches("(?s).*(BEGIN ENCRYPTED|Proc-Type: 4,ENCRYPTED).*")) {
            throw new BadSettingException(keyFile + " has a passphrase. Remove it with openssl pkey.");
        }
        if (!key.toString().contains("PRIVATE KEY-----")) {
            throw new BadSettingException(keyFile + " holds no PEM private key.");
        }
        try {
            Credentials read = parse(certificates, key);
            if (read.isPair()) {
                return read;
            }
        } catch (Exception e) {
            throw new BadSettingException(
                    "%s and %s are not a whole certificate and its RSA or EC key: %s"
                            .formatted(certificateFile, keyFile, e.getMessage()),
                    e);
        }
        throw new BadSettingException(keyFile + " is not the key of the first certificate in " + certificateFile + ".");
    }

    private static Credentials parse(Buffer certificates, Buffer key) throws Exception {
        // Vert.x is needed only to read paths.
        PemKeyCertOptions pem =
                new PemKeyCertOptions().setCertValue(certificates).setKeyValue(key);
        String alias = pem.loadKeyStore(null).aliases().nextElement();
        KeyManagerFactory factory = pem.getKeyManagerFactory(null);
        X509KeyManager keys = (X509KeyManager) factory.getKeyManagers()[0];
        return new Credentials(List.of(keys.getCertificateChain(alias)), keys.getPrivateKey(alias));
    }

    X509Certificate certificate() {
        return chain.get(0);
    }

    private boolean isPair() throws GeneralSecurityException {
        Signature signature =
                Signature.getInstance("SHA256with" + (key.getAlgorithm().equals("EC") ? "ECDSA" : "RSA"));
        signature.initSign(key);
        byte[] signed = signature.sign();
        try {
            signature.initVerify(certificate().getPublicKey());
            return signature.verify(signed);
        } catch (GeneralSecurityException ofAnotherSizeOrKind) {
            return false;
        }
    }

    @Override
    public String toString() {
        return "the certificate of " + certificate().getSubjectX500Principal() + ", valid until "
                + certificate().getNotAfter().toInstant();
    }
}
