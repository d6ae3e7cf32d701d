package io.reprise.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatchTest {
    @ParameterizedTest
    @CsvSource({
        "/payments/*/refund, /payments/7/refund, true",
        "/payments/*/refund, /payments/7/refund/, true",
        "/payments/*/refund, /payments/7/8/refund, false",
        "/payments/*/refund, /payments/refund, false",
        "/payments/**, /payments, true",
        "/**/refund, /a/refund/b/refund, true",
        "/files/*.json, /files/a.b.json, true",
        "/files/*.json, /files/ajson, false",
        "/, '', true"
    })
    void pathsMatchBySegment(String pattern, String path, boolean expected) {
        assertThat(new Match(null, pattern).test("GET", path)).isEqualTo(expected);
    }

    @Test
    void theMethodMustMatchToo() {
        assertThat(new Match("post", null).test("POST", "/x")).isTrue();
        assertThat(new Match("POST", "/x").test("GET", "/x")).isFalse();
    }
}
