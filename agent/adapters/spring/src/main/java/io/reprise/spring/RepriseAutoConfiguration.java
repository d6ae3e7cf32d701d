package io.reprise.spring;

import io.reprise.Reprise;
import io.reprise.RepriseBuilder;
import io.reprise.spring.method.RetryMethodsConfiguration;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;
import org.springframework.util.StringUtils;

/** Everything that is the same in Boot 3.5 and 4. */
@AutoConfiguration
@ConditionalOnReprise
@EnableConfigurationProperties(RepriseProperties.class)
@Import({RetryMethodsConfiguration.class, ClientsConfiguration.class, InboundConfiguration.class})
public class RepriseAutoConfiguration {
    @Bean
    static OtherRetries repriseOtherRetries() {
        return new OtherRetries();
    }

    @Bean
    @ConditionalOnMissingBean
    Reprise reprise(
            RepriseProperties properties,
            Environment environment,
            OtherRetries otherRetries,
            ObjectProvider<RepriseCustomizer> customizers) {
        String service = StringUtils.hasText(properties.service())
                ? properties.service()
                : environment.getProperty("spring.application.name");
        if (service == null || service.isBlank()) {
            throw new IllegalStateException("Name this application with reprise.service or spring.application.name");
        }
        if (StringUtils.hasText(properties.url())
                && !StringUtils.hasText(properties.token())
                && !StringUtils.hasText(properties.tokenFile())) {
            throw new IllegalStateException(
                    "reprise.url is set, so set reprise.token or reprise.token-file to an agent token for " + service);
        }
        RepriseBuilder builder = Reprise.builder()
                .service(service.strip())
                .server(properties.url())
                .token(properties.token())
                .context(ThreadContexts.carrier());
        path(properties.tokenFile()).ifPresent(builder::tokenFile);
        path(properties.caFile()).ifPresent(builder::caFile);
        path(properties.cacheDir()).ifPresent(builder::cacheDirectory);
        path(properties.snapshot()).ifPresent(builder::snapshot);
        Optional.ofNullable(properties.layer()).ifPresent(builder::layer);
        Optional.ofNullable(properties.mode()).ifPresent(builder::defaultMode);
        customizers.orderedStream().forEach(customizer -> customizer.customize(builder));
        Reprise reprise = builder.build();
        if (properties.mode() == null) {
            otherRetries.protect(reprise.engine());
        }
        return reprise;
    }

    private static Optional<Path> path(@Nullable String property) {
        return Optional.ofNullable(property).filter(StringUtils::hasText).map(Path::of);
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "io.micrometer.core.instrument.binder.MeterBinder")
    static class Meters {
        @Bean
        RepriseMeters repriseMeters(ObjectProvider<Reprise> reprise) {
            return new RepriseMeters(reprise);
        }
    }
}
