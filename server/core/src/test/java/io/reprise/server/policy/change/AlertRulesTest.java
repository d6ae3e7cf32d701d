package io.reprise.server.policy.change;

import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.server.policy.Fleet;
import io.reprise.server.policy.file.Export;
import io.reprise.server.policy.model.AlertRule;
import io.reprise.server.policy.model.RuleField;
import io.reprise.server.policy.model.RuleKind;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class AlertRulesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            retry-spikes: {}                              | retry-spikes.kind            | did you mean retry-spike?
            retry-spike: {kind: brake-on}                 | retry-spike.kind             | cannot be changed
            brake-on: {threshold: 0.5}                    | brake-on.threshold           | does not apply to brake-on
            service-silent: {callers: [a]}                | service-silent.callers       | services
            failure-rate: {threshold: 5}                  | failure-rate.threshold       | 5%
            retry-spike: {baselineFactor: 0.5}            | retry-spike.baselineFactor   | above 1
            retry-spike: {minCount: 0}                    | retry-spike.minCount         | between 1
            retry-spike: {window: 1h}                     | retry-spike.window           | between 1s and 15m
            waiver-expiring: {notice: 1s}                 | waiver-expiring.notice       | between 1m and 90d
            retry-spike: {targets: ["*-db"]}              | retry-spike.targets          | only at the end
            retry-spike: {targets: "a, b"}                | retry-spike.targets          | write a list
            retry-spike: {callers: ["a > b"]}             | retry-spike.callers          | not routes
            retry-spike: {except: ["a >"]}                | retry-spike.except           | must not be empty
            """)
    void aRefusalNamesTheField(String rule, String field, String cause) {
        assertThat(new Fleet().refusalsForAdmin("alerts: {" + rule + "}"))
                .singleElement()
                .asString()
                .contains("alerts." + field + ":", cause);
    }

    @ParameterizedTest
    @EnumSource
    void aKindsDefaultsCanBeSavedAsTheyAreShown(RuleKind kind) {
        AlertRule shown = AlertRule.EMPTY.filledIn(kind, List.of());

        Fleet fleet = new Fleet().apply("alerts: {own: " + Export.json(shown) + "}");

        assertThat(fleet.catalog.alert("own")).isEqualTo(shown);
    }

    @Test
    void everyFieldButTheKindIsDescribed() {
        assertThat(Arrays.stream(AlertRule.class.getRecordComponents()).skip(1).map(RecordComponent::getName))
                .containsExactlyElementsOf(
                        Arrays.stream(RuleField.values()).map(RuleField::key).toList());
    }
}
