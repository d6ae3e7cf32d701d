package io.reprise.spring;

import io.reprise.policy.Layer;
import io.reprise.policy.Mode;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/** The {@code reprise.*} properties. {@code spring-configuration-metadata.json} describes each for editors. */
@ConfigurationProperties("reprise")
record RepriseProperties(
        @Nullable String service,
        @Nullable String url,
        @Nullable String token,
        @Nullable String tokenFile,
        @Nullable String caFile,
        @Nullable Layer layer,
        @Nullable Mode mode,
        @Nullable String cacheDir,
        @Nullable String snapshot) {
    @Override
    public String toString() {
        return "RepriseProperties[service=" + service + ", url=" + url + "]";
    }
}
