package io.reprise.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.http.HttpTimeoutException;
import org.junit.jupiter.api.Test;

class HttpCallTest {
    @Test
    void aTimeoutIsNotTakenForADroppedConnection() {
        IOException noBytes = new IOException("HTTP/1.1 header parser received no bytes");

        assertThat(HttpCall.isJdkDrop(new IOException(noBytes))).isTrue();
        assertThat(HttpCall.isJdkDrop(new HttpTimeoutException("request timed out").initCause(noBytes)))
                .isFalse();
    }
}
