package io.reprise.spring;

import io.reprise.Reprise;
import io.reprise.spring.feign.RepriseCapability;
import io.reprise.spring.http.Internals;
import io.reprise.spring.reactive.RepriseWebClients;
import io.reprise.spring.rest.RepriseRestClients;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestTemplate;
import org.springframework.web.reactive.function.client.WebClient;

/** Reaches every HTTP client that is a bean, or that comes from a builder that is. */
@Configuration(proxyBeanMethods = false)
class ClientsConfiguration {
    private ClientsConfiguration() {}

    /** Another post-processor may have put a proxy or a mock in a bean's place: that is left alone. */
    private static boolean isSprings(Object bean) {
        return bean.getClass().getName().startsWith("org.springframework.web.")
                && !bean.getClass().getName().contains("$");
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.web.client.RestClient")
    static class Rest {
        @Bean
        RepriseRestClients repriseRestClients(Reprise reprise) {
            return new RepriseRestClients(reprise);
        }

        @Bean
        static BeanPostProcessor repriseRestClientBeans(ObjectProvider<RepriseRestClients> clients) {
            return new BeanPostProcessor() {
                @Override
                public Object postProcessAfterInitialization(Object bean, String name) {
                    if (bean instanceof RestTemplate template && Internals.read(template, "requestFactory") != null) {
                        return clients.getObject().wrap(template);
                    }
                    if (bean instanceof RestClient client && isSprings(client)) {
                        return clients.getObject().wrap(client);
                    }
                    return bean instanceof RestClient.Builder builder && isSprings(builder)
                            ? clients.getObject().wrap(builder)
                            : bean;
                }
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.web.reactive.function.client.WebClient")
    static class Reactive {
        @Bean
        RepriseWebClients repriseWebClients(Reprise reprise) {
            return new RepriseWebClients(reprise);
        }

        @Bean
        static BeanPostProcessor repriseWebClientBeans(ObjectProvider<RepriseWebClients> clients) {
            return new BeanPostProcessor() {
                @Override
                public Object postProcessAfterInitialization(Object bean, String name) {
                    if (bean instanceof WebClient client && isSprings(client)) {
                        return clients.getObject().wrap(client);
                    }
                    return bean instanceof WebClient.Builder builder && isSprings(builder)
                            ? clients.getObject().wrap(builder)
                            : bean;
                }
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "feign.Capability")
    static class OpenFeign {
        @Bean
        RepriseCapability repriseCapability(Reprise reprise) {
            return new RepriseCapability(reprise);
        }
    }
}
