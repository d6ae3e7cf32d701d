package io.reprise.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;

/** A host's key and its certificate, which is its own authority. */
record Identity(List<KeyManager> keys, String pem) {
    static Identity of(String host, Path directory) throws Exception {
        Path file = directory.resolve(host + ".p12");
        List<String> keytool = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/keytool"));
        keytool.addAll(List.of("-genkeypair", "-alias", "key", "-keyalg", "EC", "-storepass", "secret"));
        keytool.addAll(List.of("-dname", "CN=" + host, "-ext", "SAN=dns:" + host, "-keystore", file.toString()));
        assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();

        char[] password = "secret".toCharArray();
        KeyStore store = KeyStore.getInstance(file.toFile(), password);
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, password);
        String body = Base64.getMimeEncoder(64, new byte[] {'\n'})
                .encodeToString(store.getCertificate("key").getEncoded());
        return new Identity(
                List.of(keys.getKeyManagers()),
                "-----BEGIN CERTIFICATE-----\n" + body + "\n-----END CERTIFICATE-----\n");
    }
}
