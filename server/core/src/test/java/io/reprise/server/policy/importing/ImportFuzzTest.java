package io.reprise.server.policy.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.server.policy.file.Mutator;
import io.reprise.server.policy.file.tree.UnreadableException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ImportFuzzTest {
    @ParameterizedTest
    @EnumSource
    void aDamagedFileIsRefusedClearlyOrGivesOneThatCanBeApplied(ImportFormat format) {
        fuzz(format, Imports.fixture(format));
    }

    @Test
    void soIsADamagedPropertiesFile() {
        fuzz(ImportFormat.RESILIENCE4J, """
                wait=2s
                resilience4j.retry.configs.default.waitDuration=${wait}
                resilience4j.retry.instances.a.maxAttempts=${N:4}
                resilience4j.retry.instances.a.waitDuration=50
                resilience4j.retry.instances.a.enableExponentialBackoff=true
                resilience4j.retry.instances.a.enableRandomizedWait=true
                resilience4j.retry.instances.a.randomizedWaitFactor=0.2
                resilience4j.retry.instances.a.ignoreExceptions[0]=shop.\\
                  SoldOut
                #---
                spring.config.activate.on-profile=default
                resilience4j.circuitbreaker.instances.a.failureRateThreshold=20
                resilience4j.timelimiter.instances.b.timeoutDuration=3s
                """);
    }

    private static void fuzz(ImportFormat format, String file) {
        Mutator mutator = new Mutator(6);
        int runs = Integer.getInteger("fuzz.runs", 500);
        int refused = 0;
        for (int i = 0; i < runs; i++) {
            byte[] damaged = mutator.damage(file.getBytes(UTF_8));
            try {
                new Imports().read(format, damaged, new ImportOptions("orders", List.of(), List.of()));
            } catch (UnreadableException e) {
                Mutator.assertClear(e.refusal().cause());
                assertThat(e.refusal().cause()).doesNotContain("the result could not be applied");
                refused++;
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError(new String(damaged, UTF_8), e);
            }
        }
        assertThat(refused).isBetween(runs / 20, runs - runs / 20);
    }
}
