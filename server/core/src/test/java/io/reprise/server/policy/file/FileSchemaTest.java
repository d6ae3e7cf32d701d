package io.reprise.server.policy.file;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.InputFormat;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SpecVersion;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Fleet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileSchemaTest {
    private static final JsonSchemaFactory VALIDATORS = JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7);
    private static final JsonSchema SCHEMA = VALIDATORS.getSchema(FileSchema.json());

    @Test
    void itIsAValidSchemaThatDescribesEveryKey() throws IOException {
        JsonNode schema = new ObjectMapper().readTree(FileSchema.json());
        assertThat(VALIDATORS
                        .getSchema(SchemaLocation.of("classpath:draft-07/schema"))
                        .validate(schema))
                .isEmpty();
        assertThat(schema.findValues("properties").stream().flatMap(keys -> keys.properties().stream()))
                .hasSizeGreaterThan(60)
                .filteredOn(key -> !key.getValue().path("description").isTextual())
                .extracting(Map.Entry::getKey)
                .as("keys missing from keys.properties")
                .isEmpty();
    }

    @Test
    void itAcceptsTheExamplesAndTheirExports() throws IOException {
        List<String> files = new ArrayList<>(List.of(ExportTest.EVERYTHING));
        for (String path : List.of("examples/policy.yaml", "demo/src/main/resources/io/reprise/demo/shop.yaml")) {
            files.add(Files.readString(Path.of("../..", path)));
        }
        for (String file : files) {
            Catalog catalog = new Fleet().propose(file).after();
            assertThat(SCHEMA.validate(file, InputFormat.YAML)).isEmpty();
            assertThat(SCHEMA.validate(Export.file(catalog), InputFormat.YAML)).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{$schema: s.json, x-any: [1], services: {a: , 404: {hosts: h, layer: Gateway}}}",
                "layers: {GATEWAY: {cap: '1'}}",
                "templates: {t: {retryWindow: PT2S, attemptTimeout: 1m 30s, totalTimeout: NONE, mode: }}",
                "templates: {t: {backoff: {base: 0, max: .5S, spread: 25%, schedule: 2 seconds, immediateFirst: 'Yes'}}}",
                "templates: {t: {breaker: 'on', onExhausted: DEAD_LETTER, retryOn: [503, '429', 5XX, not-found, a.B, OopsError]}}",
                "services: {a: {asTarget: {brake: false}}}",
                "waivers: {w: {caller: a, target: b, retries: 3, reason: r, expires: '2031-01-01t10:00z'}}"
            })
    void whatTheReaderAcceptsItAccepts(String file) {
        assertThat(Fleet.read(file).refusals()).isEmpty();
        assertThat(SCHEMA.validate(file, InputFormat.YAML)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "service: {}",
                "services: [a]",
                "layers: {edge: {cap: 1}}",
                "services: {a: {layer: gatway}}",
                "services: {a: {calls: {b: {maxAttempts: 3}}}}",
                "services: {a: {calls: {b: {operations: {o: {match: {verb: GET}}}}}}}",
                "templates: {t: {retryWindow: 200}}",
                "templates: {t: {retryWindow: 2 fortnights}}",
                "templates: {t: {retries: 1.5}}",
                "templates: {t: {breaker: {opnFor: 1s}}}",
                "templates: {t: {retryOn: [transeint]}}",
                "templates: {t: {retryOn: [200]}}",
                "waivers: {w: {caller: a, target: b, retries: 3, expires: '2031-01-01'}}",
                "receivers: {r: {type: pigeon}}",
                "alerts: {retry-spike: {treshold: 1}}"
            })
    void aSlipIsRefusedByBoth(String file) {
        assertThat(
                        Fleet.read(file).refusals().isEmpty()
                                ? new Fleet().refusalsForAdmin(file)
                                : Fleet.read(file).refusals())
                .isNotEmpty();
        assertThat(SCHEMA.validate(file, InputFormat.YAML)).isNotEmpty();
    }
}
