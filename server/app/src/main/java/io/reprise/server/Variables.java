package io.reprise.server;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.Optional;

/** Environment variables, read as they are written: Quarkus would expand a dollar sign in a secret. */
public record Variables(Map<String, String> all) {
    private static final int LARGEST_FILE = 1 << 20;

    public static Variables ofThisProcess() {
        return new Variables(System.getenv());
    }

    /** Empty if it is unset or blank. */
    public Optional<String> get(String name) {
        return Optional.ofNullable(all.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    /** A variable that {@code because}, another one, cannot do without. */
    public String require(String name, String because) {
        return get(name).orElseThrow(() -> new BadSettingException(because + " is set, so " + name + " must be too."));
    }

    /** An http or https URL with no user name, query or fragment. */
    public Optional<URI> url(String name) {
        return get(name).map(written -> {
            String problem = name + " must be an http or https URL with no user name or query.";
            try {
                URI url = new URI(written);
                if (url.getHost() == null || !written.matches("https?://[^@?#]+")) {
                    throw new BadSettingException(problem);
                }
                return url;
            } catch (URISyntaxException e) {
                throw new BadSettingException(problem, e);
            }
        });
    }

    /** The content of the small file that a variable names. */
    public byte[] file(String name) {
        try (InputStream file = new FileInputStream(get(name).orElseThrow())) {
            return file.readNBytes(LARGEST_FILE);
        } catch (IOException e) {
            throw new BadSettingException(name + " cannot be read: " + e.getMessage() + ".", e);
        }
    }

    @Override
    public String toString() {
        return "the environment";
    }
}
