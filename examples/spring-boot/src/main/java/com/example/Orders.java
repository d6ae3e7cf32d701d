package com.example;

import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthGrpc;
import io.reprise.Reprise;
import io.reprise.grpc.RepriseGrpc;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.client.RestClient;

/** Calls one service over HTTP, which takes no code of Reprise's, and another over gRPC. */
@SpringBootApplication
@RestController
public class Orders {
    private final RestClient inventory;
    private final ManagedChannel warehouse;

    Orders(
            RestClient.Builder http,
            Reprise reprise,
            @Value("${inventory.url}") String inventoryUrl,
            @Value("${warehouse.address}") String warehouseAddress) {
        inventory = http.baseUrl(inventoryUrl).build();
        ManagedChannelBuilder<?> channel =
                ManagedChannelBuilder.forTarget(warehouseAddress).usePlaintext();
        warehouse = RepriseGrpc.configure(reprise, "warehouse", channel).build();
    }

    public static void main(String[] args) {
        SpringApplication.run(Orders.class, args);
    }

    @GetMapping("/stock")
    ResponseEntity<String> stock() {
        return ResponseEntity.ofNullable(
                inventory.get().uri("/stock").retrieve().body(String.class));
    }

    @GetMapping("/warehouse")
    String warehouse() {
        return HealthGrpc.newBlockingStub(warehouse)
                .check(HealthCheckRequest.getDefaultInstance())
                .getStatus()
                .name();
    }
}
