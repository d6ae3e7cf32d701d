package io.reprise.spring.boot4;

import io.reprise.spring.ConditionalOnReprise;
import io.reprise.spring.HealthDetails;
import io.reprise.spring.reactive.RepriseWebClients;
import io.reprise.spring.rest.RepriseRestClients;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.restclient.RestTemplateCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.client.support.RestClientHttpServiceGroupConfigurer;
import org.springframework.web.reactive.function.client.ClientRequest;
import org.springframework.web.reactive.function.client.support.WebClientHttpServiceGroupConfigurer;

/** What Boot 4 has moved, and its groups of HTTP service clients. On Boot 3.5 none of it applies. */
@AutoConfiguration
@ConditionalOnReprise
public class Boot4AutoConfiguration {
    private Boot4AutoConfiguration() {}

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.restclient.RestTemplateCustomizer")
    @SuppressWarnings("removal") // Spring 7.1 deprecates RestTemplate, which applications still use.
    static class Templates {
        @Bean
        RestTemplateCustomizer repriseRestTemplateCustomizer(RepriseRestClients clients) {
            return clients::wrap;
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.health.contributor.HealthIndicator")
    @ConditionalOnProperty(name = "management.health.reprise.enabled", matchIfMissing = true)
    static class Actuator {
        @Bean
        HealthIndicator repriseHealthIndicator(BeanFactory beans) {
            return () -> Health.up().withDetails(HealthDetails.of(beans)).build();
        }
    }

    /** A configurer comes last by default, and an auto-configured one after the application's own. */
    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.web.client.support.RestClientHttpServiceGroupConfigurer")
    static class RestGroups {
        @Bean
        RestClientHttpServiceGroupConfigurer repriseRestClientGroups(RepriseRestClients clients) {
            return groups -> groups.forEachClient((group, builder) ->
                    clients.finish(builder.requestInitializer(request -> Groups.name(group, request.getAttributes()))));
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(
            name = "org.springframework.web.reactive.function.client.support.WebClientHttpServiceGroupConfigurer")
    static class ReactiveGroups {
        @Bean
        WebClientHttpServiceGroupConfigurer repriseWebClientGroups(RepriseWebClients clients) {
            return groups -> groups.forEachClient((group, builder) -> clients.wrap(builder)
                    .filters(filters -> filters.add(
                            0,
                            (request, next) -> next.exchange(ClientRequest.from(request)
                                    .attributes(attributes -> Groups.name(group, attributes))
                                    .build()))));
        }
    }
}
