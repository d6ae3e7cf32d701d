package io.reprise.quarkus;

import io.quarkus.test.junit.QuarkusTest;

@QuarkusTest
class BlockingClientTest extends RestClientContract {
    BlockingClientTest() {
        super("blocking");
    }
}
