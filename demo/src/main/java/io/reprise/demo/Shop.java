package io.reprise.demo;

import io.reprise.Reprise;
import io.reprise.policy.Layer;
import java.io.IOException;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** edge > orders > payments, and orders > inventory > a database. No retry count is written here: see shop.yaml. */
final class Shop {
    final Inventory inventory;
    final Search search;
    final Probe probe;
    final Service edge;
    final Service orders;
    final List<Service> services;

    Shop(ControlPlane server) throws Exception {
        Reprise inventoryAgent = server.agent("inventory").build();
        inventory = new Inventory(inventoryAgent);
        Service stock = new Service(inventoryAgent, inventory);
        Service payments = new Service(server.agent("payments").build(), new Payments());

        Reprise ordersAgent = server.agent("orders").listener(Probe::listen).build();
        HttpClient toInventory = ordersAgent.target("inventory").wrap(Http.client());
        HttpClient toPayments = ordersAgent.target("payments").wrap(Http.client());
        orders = new Service(
                ordersAgent,
                exchange -> exchange.getRequestMethod().equals("POST")
                        ? payments.call(toPayments, "POST", "/charges")
                        : stock.call(
                                toInventory, "GET", exchange.getRequestURI().getRawPath()));

        Reprise edgeAgent = server.agent("edge").layer(Layer.GATEWAY).build();
        HttpClient toOrders = edgeAgent.target("orders").wrap(Http.client());
        edge = new Service(
                edgeAgent,
                exchange -> orders.call(
                        toOrders,
                        exchange.getRequestMethod(),
                        exchange.getRequestURI().getRawPath()));

        search = new Search(server.agent("search"));
        probe = new Probe(inventory, () -> stock.call(toInventory, "GET", Inventory.PROBE));
        services = List.of(edge, orders, payments, stock);
    }

    /** An application need not wait. The demo does so that its very first blip is retried. */
    void awaitPolicies() throws IOException, InterruptedException {
        List<Reprise> agents = new ArrayList<>(search.agents);
        services.forEach(service -> agents.add(service.reprise));
        for (Reprise agent : agents) {
            if (!agent.awaitPolicies(Duration.ofSeconds(30))) {
                throw new IOException(
                        "An agent got no policies: " + agent.status().problem());
            }
        }
    }
}
