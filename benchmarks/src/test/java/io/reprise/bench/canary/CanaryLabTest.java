package io.reprise.bench.canary;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class CanaryLabTest {
    @Test
    void harmlessCanariesSurviveWhatFoolsAPlainTest() {
        for (String name : List.of("30 s outages of all", "10 s bursts, 1 canary agent", "a sick canary agent")) {
            CanaryLab.Finding finding = CanaryLab.measure(named(name), 20, 600);

            assertThat(finding.rolledBack().share()).as(name).isZero();
            assertThat(finding.byPlainTest().share()).as(name).isPositive();
        }
    }

    @Test
    void everyHarmfulCanaryIsRolledBack() {
        assertThat(Situation.ALL)
                .filteredOn(Situation::harmful)
                .isNotEmpty()
                .allSatisfy(situation -> assertThat(CanaryLab.measure(situation, 5, 1800)
                                .rolledBack()
                                .share())
                        .isEqualTo(1));
    }

    private static Situation named(String name) {
        return Situation.ALL.stream()
                .filter(each -> each.name().equals(name))
                .findAny()
                .orElseThrow();
    }
}
