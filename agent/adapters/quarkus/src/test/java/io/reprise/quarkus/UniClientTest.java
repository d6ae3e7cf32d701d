package io.reprise.quarkus;

import io.quarkus.test.junit.QuarkusTest;

@QuarkusTest
class UniClientTest extends RestClientContract {
    UniClientTest() {
        super("uni");
    }
}
