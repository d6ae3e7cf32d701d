package io.reprise.spring;

import io.reprise.spring.rest.RepriseRestClients;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.web.client.RestTemplateCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** What Boot 4 has moved elsewhere, for Boot 3.5. */
@AutoConfiguration
@ConditionalOnReprise
public class Boot3AutoConfiguration {
    private Boot3AutoConfiguration() {}

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(
            name = {
                "org.springframework.boot.web.client.RestTemplateCustomizer",
                "org.springframework.web.client.RestTemplate"
            })
    static class Templates {
        @Bean
        RestTemplateCustomizer repriseRestTemplateCustomizer(RepriseRestClients clients) {
            return clients::wrap;
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.actuate.health.HealthIndicator")
    @ConditionalOnProperty(name = "management.health.reprise.enabled", matchIfMissing = true)
    static class Actuator {
        @Bean
        HealthIndicator repriseHealthIndicator(BeanFactory beans) {
            return () -> Health.up().withDetails(HealthDetails.of(beans)).build();
        }
    }
}
