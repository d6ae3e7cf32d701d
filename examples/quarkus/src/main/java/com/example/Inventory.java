package com.example;

import io.reprise.method.Retry;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

@RegisterRestClient(configKey = "inventory")
public interface Inventory {
    @GET
    @Path("/stock")
    @Retry(target = "inventory")
    Uni<String> stock();
}
