package io.reprise.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.Matchers.equalTo;

import io.quarkus.test.junit.QuarkusTest;
import io.reprise.server.Api;
import io.restassured.RestAssured;
import io.restassured.response.ValidatableResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class TurnsTest {
    private static ValidatableResponse plan(String secret) {
        return Api.withToken(secret)
                .contentType("application/yaml")
                .body("services: {}".getBytes(UTF_8))
                .post("/api/v1/plan")
                .then();
    }

    @Test
    void stalledUploadsHoldUpOnlyTheirOwnTokenAndOnlyWhileTheyLast() throws IOException {
        String secret = Api.issue(Role.EDITOR).getString("secret");
        String head = "POST /api/v1/plan HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + secret
                + "\r\nContent-Type: application/yaml\r\nContent-Length: 100\r\n\r\nservices:";
        List<Socket> stalled = new ArrayList<>();
        try {
            // More than the server has threads.
            while (stalled.size() < 4 * Turns.MOST_PER_TOKEN) {
                Socket socket = new Socket(InetAddress.getLoopbackAddress(), RestAssured.port);
                stalled.add(socket);
                socket.getOutputStream().write(head.getBytes(UTF_8));
            }

            Api.eventually(() -> plan(secret).statusCode(429).body("code", equalTo("busy")));
            plan(Api.ADMIN_TOKEN).statusCode(200);
        } finally {
            for (Socket socket : stalled) {
                socket.close();
            }
        }
        Api.eventually(() -> plan(secret).statusCode(200));
    }
}
