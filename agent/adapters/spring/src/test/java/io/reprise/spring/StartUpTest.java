package io.reprise.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.resilience4j.retry.RetryRegistry;
import io.reprise.Reprise;
import io.reprise.contract.HttpFixture;
import io.reprise.method.Retry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

class StartUpTest extends HttpFixture {
    @ImportAutoConfiguration(RepriseAutoConfiguration.class)
    static class Bare {}

    @EnableAutoConfiguration
    static class Whole {}

    static class AnnotatedElsewhere extends Bare {
        @io.github.resilience4j.retry.annotation.Retry(name = "stock")
        public void call() {}
    }

    static class IdleRegistry extends Bare {
        @Bean
        RetryRegistry registry() {
            return RetryRegistry.ofDefaults();
        }
    }

    static class UsedRegistry extends Bare {
        @Bean
        RetryRegistry registry() {
            RetryRegistry registry = RetryRegistry.ofDefaults();
            registry.retry("stock");
            return registry;
        }
    }

    static class Mistyped extends Bare {
        @Retry(target = "stock", fallback = "absent")
        public void call() {}
    }

    static class Sealed extends Bare {
        @Retry(target = "stock")
        public final void call() {}
    }

    private ConfigurableApplicationContext start(Class<?> app, String... properties) {
        ConfigurableApplicationContext context = Apps.start(app, "none", properties);
        toClose.add(context);
        return context;
    }

    private static boolean observes(ConfigurableApplicationContext app) {
        return app.getBean(Reprise.class).engine().target("stock").lane().isObserving();
    }

    @Test
    void itOnlyObservesWhereAnotherLibraryReallyRetries() {
        ConfigurableApplicationContext annotated = start(AnnotatedElsewhere.class);
        assertThat(observes(annotated)).isTrue();
        assertThat(HealthDetails.of(annotated).get("observing")).asString().contains("Resilience4j");
        assertThat(observes(start(UsedRegistry.class))).isTrue();
        assertThat(observes(start(IdleRegistry.class))).isFalse();
        assertThat(observes(start(UsedRegistry.class, "reprise.mode=enforce"))).isFalse();
    }

    @Test
    void aMisusedAnnotationStopsTheStart() {
        assertThatThrownBy(() -> start(Mistyped.class, "logging.level.root=off"))
                .hasMessageContainingAll("Mistyped.call", "absent");
        assertThatThrownBy(() -> start(Sealed.class, "logging.level.root=off"))
                .hasMessageContainingAll("Sealed.call", "final");
    }

    @Test
    void aMissingTokenIsNamed() {
        assertThatThrownBy(() -> start(Bare.class, "reprise.url=http://127.0.0.1:1", "logging.level.root=off"))
                .hasMessageContaining("set reprise.token");
    }

    @Test
    void itStartsWhileTheServerIsAway(@TempDir Path cache) throws IOException {
        try (var app =
                start(Bare.class, "reprise.url=" + nobodyListens(), "reprise.token=t", "reprise.cache-dir=" + cache)) {
            eventually(() -> HealthDetails.of(app).containsKey("problem"));
        }
    }

    @Test
    void theTokenAndCaFilesReachTheAgent(@TempDir Path disk) throws IOException {
        String url = "reprise.url=" + nobodyListens();
        try (var app =
                start(Bare.class, url, "reprise.token-file=" + disk.resolve("absent"), "reprise.cache-dir=" + disk)) {
            eventually(() -> HealthDetails.of(app).toString().contains("absent does not exist"));
        }
        assertThatThrownBy(() ->
                        start(Bare.class, url, "reprise.token=t", "reprise.ca-file=ca.pem", "logging.level.root=off"))
                .hasMessageContaining("not https");
    }

    @Test
    void switchedOffItLeavesNoBean() {
        assertThat(start(Whole.class, "reprise.enabled=false").getBeanDefinitionNames())
                .noneMatch(name -> name.contains("reprise") && !name.contains("Test"));
    }

    @Test
    void everyPropertyIsDescribedForEditors() throws IOException {
        StringBuilder metadata = new StringBuilder();
        for (var file : new PathMatchingResourcePatternResolver()
                .getResources("classpath*:META-INF/spring-configuration-metadata.json")) {
            metadata.append(file.getContentAsString(java.nio.charset.StandardCharsets.UTF_8));
        }
        assertThat(RepriseProperties.class.getRecordComponents())
                .allMatch(each -> metadata.indexOf("\"reprise."
                                + each.getName().replaceAll("([A-Z])", "-$1").toLowerCase(Locale.ROOT) + "\"")
                        >= 0);
    }
}
