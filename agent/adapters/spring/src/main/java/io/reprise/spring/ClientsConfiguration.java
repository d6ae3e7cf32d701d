package io.reprise.spring;

import io.reprise.Reprise;
import io.reprise.spring.feign.RepriseCapability;
import io.reprise.spring.http.Internals;
import io.reprise.spring.reactive.RepriseWebClients;
import io.reprise.spring.rest.RepriseRestClients;
import java.util.function.UnaryOperator;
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

    /** Wraps the beans of a type that are Spring's own. A mock, or another post-processor's proxy, is left alone. */
    private static <T> BeanPostProcessor wrapping(Class<T> type, UnaryOperator<T> wrap) {
        return new BeanPostProcessor() {
            @Override
            public Object postProcessAfterInitialization(Object bean, String name) {
                String className = bean.getClass().getName();
                // A template is changed in place, so an application's subclass of it is covered too.
                boolean own = !type.isInterface()
                        || (className.startsWith("org.springframework.web.") && !className.contains("$"));
                return type.isInstance(bean) && own ? wrap.apply(type.cast(bean)) : bean;
            }
        };
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.web.client.RestClient")
    static class Rest {
        @Bean
        RepriseRestClients repriseRestClients(Reprise reprise) {
            return new RepriseRestClients(reprise);
        }

        @Bean
        static BeanPostProcessor repriseRestTemplateBeans(ObjectProvider<RepriseRestClients> clients) {
            return wrapping(
                    RestTemplate.class,
                    each -> Internals.read(each, "requestFactory") == null
                            ? each
                            : clients.getObject().wrap(each));
        }

        @Bean
        static BeanPostProcessor repriseRestClientBeans(ObjectProvider<RepriseRestClients> clients) {
            return wrapping(RestClient.class, each -> clients.getObject().wrap(each));
        }

        @Bean
        static BeanPostProcessor repriseRestClientBuilderBeans(ObjectProvider<RepriseRestClients> clients) {
            return wrapping(
                    RestClient.Builder.class, each -> clients.getObject().wrap(each));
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
            return wrapping(WebClient.class, each -> clients.getObject().wrap(each));
        }

        @Bean
        static BeanPostProcessor repriseWebClientBuilderBeans(ObjectProvider<RepriseWebClients> clients) {
            return wrapping(WebClient.Builder.class, each -> clients.getObject().wrap(each));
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
