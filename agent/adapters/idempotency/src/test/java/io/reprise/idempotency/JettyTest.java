package io.reprise.idempotency;

class JettyTest extends ServletApiTest {
    @Override
    Shop.Container container() {
        return Shop.Container.JETTY;
    }
}
