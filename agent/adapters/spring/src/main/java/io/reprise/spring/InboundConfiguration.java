package io.reprise.spring;

import io.reprise.Reprise;
import io.reprise.chain.Scope;
import io.reprise.chain.ThreadScopes;
import io.reprise.policy.Layer;
import io.reprise.servlet.RepriseFilter;
import io.reprise.spring.gateway.RepriseGatewayFilter;
import io.reprise.spring.http.StatusErrors;
import io.reprise.spring.reactive.RepriseWebFilter;
import jakarta.servlet.DispatcherType;
import java.util.EnumSet;
import java.util.Objects;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.web.servlet.HandlerExceptionResolver;

/** Puts the application's own endpoints into the chain. */
@Configuration(proxyBeanMethods = false)
class InboundConfiguration {
    private InboundConfiguration() {}

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
    static class Servlet {
        @Bean
        FilterRegistrationBean<RepriseFilter> repriseFilter(Reprise reprise) {
            FilterRegistrationBean<RepriseFilter> filter = new FilterRegistrationBean<>(new RepriseFilter(reprise));
            filter.setDispatcherTypes(EnumSet.allOf(DispatcherType.class));
            // Ahead of security filters, which may make calls of their own.
            filter.setOrder(Ordered.HIGHEST_PRECEDENCE + 10);
            return filter;
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
    @ConditionalOnClass(name = "org.springframework.web.servlet.HandlerExceptionResolver")
    static class Mvc {
        /** It resolves nothing: it tells the filter which exceptions stand for a retryable response. */
        @Bean
        HandlerExceptionResolver repriseStatusErrors() {
            return (request, response, handler, error) -> {
                Scope scope = ThreadScopes.get().current();
                if (scope != null && StatusErrors.isRetryable(error)) {
                    scope.noteRetryable(error);
                }
                return null;
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
    static class WebFlux {
        @Bean
        RepriseWebFilter repriseWebFilter(Reprise reprise) {
            return new RepriseWebFilter(reprise);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
    @ConditionalOnClass(name = "org.springframework.cloud.gateway.filter.GlobalFilter")
    @ConditionalOnProperty(name = "spring.cloud.gateway.server.webflux.enabled", matchIfMissing = true)
    static class Gateway {
        @Bean
        RepriseGatewayFilter repriseGatewayFilter(Reprise reprise) {
            return new RepriseGatewayFilter(reprise);
        }

        @Bean
        @org.springframework.core.annotation.Order(Ordered.HIGHEST_PRECEDENCE)
        RepriseCustomizer repriseGatewayLayer(RepriseProperties properties) {
            return builder -> builder.layer(Objects.requireNonNullElse(properties.layer(), Layer.GATEWAY));
        }
    }
}
