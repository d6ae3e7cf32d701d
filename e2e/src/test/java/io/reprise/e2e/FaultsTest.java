package io.reprise.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.bench.faults.Faults;
import io.reprise.bench.faults.Findings;
import io.reprise.bench.faults.Scale;
import io.reprise.bench.faults.Scenario;
import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.Test;

class FaultsTest {
    /** The short form of {@code ./bench faults}. It leaves out the targets of time, and the faults that take long. */
    @Test
    void noFaultLosesAnythingOrHarmsACall() throws Exception {
        List<Scenario> scenarios = List.copyOf(EnumSet.complementOf(
                EnumSet.of(Scenario.POSTGRES_HUNG, Scenario.HALF_OPEN, Scenario.CLOCK_JUMP, Scenario.SOAK)));

        List<Findings> found = Faults.sideBySide(scenarios, Scale.SHORT);

        assertThat(found)
                .hasSizeGreaterThan(scenarios.size())
                .allSatisfy(each -> assertThat(each.failures()).as("%s", each).isEmpty());
    }
}
