package io.reprise.spring.method;

import io.reprise.Reprise;
import org.springframework.aop.Advisor;
import org.springframework.aop.config.AopConfigUtils;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.context.annotation.Role;
import org.springframework.core.type.AnnotationMetadata;

/** Switches {@code @Retry} on. */
@Configuration(proxyBeanMethods = false)
@Import(RetryMethodsConfiguration.Proxies.class)
public class RetryMethodsConfiguration {
    private RetryMethodsConfiguration() {}

    @Bean
    @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
    static RetryMethods repriseRetryMethods(ObjectProvider<Reprise> reprise) {
        return new RetryMethods(reprise);
    }

    @Bean
    @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
    static Advisor repriseRetryAdvisor(RetryMethods methods, BeanFactory beans) {
        return new RetryAdvisor(methods, beans);
    }

    static final class Proxies implements ImportBeanDefinitionRegistrar {
        @Override
        public void registerBeanDefinitions(AnnotationMetadata metadata, BeanDefinitionRegistry registry) {
            AopConfigUtils.registerAutoProxyCreatorIfNecessary(registry);
        }
    }
}
