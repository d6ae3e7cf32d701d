package io.reprise.server.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.quarkus.test.junit.QuarkusTest;
import io.reprise.server.Api;
import io.reprise.server.access.LastKnown.Kind;
import io.restassured.path.json.JsonPath;
import jakarta.inject.Inject;
import java.sql.SQLException;
import java.util.Optional;
import org.junit.jupiter.api.Test;

@QuarkusTest
class OutageTest {
    @Inject
    LastKnown lastKnown;

    private Optional<Token> duringOutage(String secret, boolean onlyReads) {
        return lastKnown.find(Kind.TOKEN, secret, onlyReads, () -> {
            throw new IllegalStateException(new SQLException("Connection refused", "08001"));
        });
    }

    @Test
    void aTokenSeenBeforeStillReadsUnlessItWasRevoked() {
        JsonPath editor = Api.issue(Role.EDITOR);
        String secret = editor.getString("secret");
        assertThatThrownBy(() -> duringOutage(secret, true)).hasMessageContaining("database");

        Api.withToken(secret).get("/api/v1/export").then().statusCode(200);
        lastKnown.forgetEnded();
        assertThat(duringOutage(secret, true)).map(Token::role).contains(Role.EDITOR);
        assertThatThrownBy(() -> duringOutage(secret, false)).hasMessageContaining("database");

        Api.as(Role.ADMIN).delete("/api/v1/tokens/" + editor.getString("token.id"));
        lastKnown.forgetEnded();
        assertThatThrownBy(() -> duringOutage(secret, true)).hasMessageContaining("database");
    }
}
