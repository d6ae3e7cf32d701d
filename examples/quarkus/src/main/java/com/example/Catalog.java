package com.example;

import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.rest.client.inject.RestClient;

@Path("/stock")
public class Catalog {
    private final Inventory inventory;

    Catalog(@RestClient Inventory inventory) {
        this.inventory = inventory;
    }

    @GET
    public Uni<String> stock() {
        return inventory.stock();
    }
}
