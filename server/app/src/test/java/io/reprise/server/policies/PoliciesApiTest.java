package io.reprise.server.policies;

import static io.reprise.server.Api.as;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.notNullValue;
import static org.hamcrest.Matchers.nullValue;

import io.quarkus.test.junit.QuarkusTest;
import io.reprise.policy.Layer;
import io.reprise.proto.SnapshotFile;
import io.reprise.server.access.Role;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.restassured.response.ValidatableResponse;
import io.restassured.specification.RequestSpecification;
import jakarta.inject.Inject;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class PoliciesApiTest {
    private static final String SERVICE = "/api/v1/policies/services/{name}";

    @Inject
    Policies policies;

    @Inject
    CatalogStore store;

    private static ValidatableResponse apply(Role role, String file) {
        return as(role).contentType("application/yaml")
                .body(file.getBytes(UTF_8))
                .post("/api/v1/apply")
                .then();
    }

    private static ValidatableResponse put(RequestSpecification request, String name, int revision, String entry) {
        return request.queryParam("revision", revision)
                .body(entry)
                .put(SERVICE, name)
                .then();
    }

    private static String retries(int count) {
        return "{\"calls\": {\"t\": {\"retries\": " + count + "}}}";
    }

    @Test
    void aSaveIsARevisionWithItsAuthorAndCommentAndAStaleOneIsRefused() {
        int first = put(as(Role.EDITOR), "history", 0, retries(2))
                .statusCode(200)
                .extract()
                .path("revision");
        put(as(Role.ADMIN).queryParam("comment", "calm down"), "history", first, retries(1))
                .body("revision", is(first + 1))
                .body("entry.calls.t.retries", is(1));

        put(as(Role.EDITOR), "history", first, retries(0))
                .statusCode(409)
                .body("detail", containsString("changed by admin"));
        put(as(Role.EDITOR), "history", 0, retries(0)).statusCode(409);
        as(Role.EDITOR)
                .queryParam("revision", first)
                .delete(SERVICE, "history")
                .then()
                .statusCode(409);
        put(as(Role.EDITOR), "history", first, retries(1)).statusCode(200).body("revision", is(first + 1));

        as(Role.VIEWER)
                .get("/api/v1/revisions?service=history")
                .then()
                .body("revision.author", contains("admin", "editor"))
                .body("revision.comment", contains("calm down", ""))
                .body("changes.action.flatten()", contains("updated", "created"));
        as(Role.VIEWER)
                .get("/api/v1/revisions/" + (first + 1))
                .then()
                .body("entries[0].before", containsString("retries: 2"))
                .body("entries[0].after", containsString("retries: 1"));
        as(Role.VIEWER).get("/api/v1/revisions?before=1").then().statusCode(200).body("", empty());

        as(Role.EDITOR)
                .queryParam("revision", first + 1)
                .delete(SERVICE, "history")
                .then()
                .statusCode(204);
        as(Role.VIEWER).get(SERVICE, "history").then().statusCode(404);
        put(as(Role.EDITOR), "history", first + 1, retries(0))
                .statusCode(409)
                .body("detail", containsString("deleted by editor"));
        put(as(Role.EDITOR), "history", 0, retries(0)).statusCode(200);
    }

    @Test
    void ofSavesThatRaceFromOneRevisionExactlyOneWins() {
        List<RequestSpecification> editors =
                Stream.generate(() -> as(Role.EDITOR)).limit(6).toList();

        List<Integer> statuses = IntStream.range(0, 6)
                .parallel()
                .mapToObj(i -> put(editors.get(i), "raced", 0, "{\"hosts\": [\"raced-" + i + "\"]}")
                        .extract()
                        .statusCode())
                .toList();

        assertThat(statuses).containsOnly(200, 409).containsOnlyOnce(200);
    }

    @Test
    void aFileIsAppliedWhollyOrNotAtAllAndOnlyAChangeMakesARevision() {
        String file = "services:\n  whole-a: {layer: gateway}\n  whole-b:\n    calls:\n      t: {retries: %d}\n";
        apply(Role.EDITOR, file.formatted(3))
                .statusCode(422)
                .contentType("application/problem+json")
                .body("errors[0].line", is(5))
                .body("errors[0].field", is("services.whole-b.calls.t.retries"))
                .body("errors[0].cause", containsString("service layer's cap of 2"));
        assertThat(policies.catalog().services()).doesNotContainKey("whole-a");

        apply(Role.EDITOR, file.formatted(1)).statusCode(200).body("changes.name", contains("whole-a", "whole-b"));
        apply(Role.EDITOR, file.formatted(1)).body("revision", nullValue()).body("changes", empty());
        apply(Role.EDITOR, "services: {whole-b: {calls: {t: {}}}}").body("changes.name", contains("whole-b"));
        apply(Role.EDITOR, "services: {whole-a: {layer: service}}")
                .statusCode(403)
                .body("errors[0].field", is("services.whole-a.layer"));
        apply(Role.VIEWER, "services: {whole-c: {}}").statusCode(403);
        apply(Role.EDITOR, "").statusCode(422);

        apply(Role.EDITOR, as(Role.VIEWER).get("/api/v1/export").asString()).body("changes", empty());
        as(Role.VIEWER)
                .get("/api/v1/explain?caller=whole-a&target=whole-b")
                .then()
                .body("retries", is(1))
                .body("layer", is("gateway"))
                .body("policy.backoff.base", is("100ms"));
        as(Role.VIEWER)
                .get("/api/v1/explain?caller=whole-a")
                .then()
                .statusCode(422)
                .body("errors[0].field", is("target"));
        assertThat(SnapshotFile.read(
                                as(Role.VIEWER).get("/api/v1/snapshots/whole-a").asString())
                        .layer())
                .isEqualTo(Layer.GATEWAY);
        as(Role.VIEWER).get("/api/v1/snapshots/whole-typo").then().statusCode(404);
    }

    @Test
    void aReceiversUrlAndSecretAreStoredOutsideRevisionsAndNeverComeBack() {
        String path = "/api/v1/policies/receivers/quiet";
        String receiver = "{\"url\": \"http://localhost/private-path\", \"secret\": \"privateSecret000\"}";
        as(Role.EDITOR).body(receiver).put(path).then().statusCode(403);
        long revision = policies.catalog().revision();

        as(Role.ADMIN)
                .body(receiver)
                .put(path)
                .then()
                .statusCode(200)
                .body("hasSecret", is(true))
                .body(not(containsString("private")));

        assertThat(policies.catalog().revision()).isEqualTo(revision);
        assertThat(store.load().receiver("quiet").secret()).isEqualTo("privateSecret000");
        for (String each : List.of(path, "/api/v1/policies/receivers", "/api/v1/export")) {
            assertThat(as(Role.ADMIN).get(each).asString()).contains("quiet").doesNotContain("private");
        }
        as(Role.ADMIN).delete(path).then().statusCode(204);
        assertThat(store.load().receiver("quiet")).isNull();
    }

    @Test
    void theDatabaseGivesBackTheCatalogInMemory() {
        apply(Role.ADMIN, """
                templates: {kept: {retries: 1}, dropped: {}}
                services: {kept: {hosts: [kept.local], defaults: {template: kept}}}
                waivers: {kept: {caller: kept, target: t, retries: 3, reason: why, expires: 2999-01-01}}
                """).statusCode(200);
        as(Role.EDITOR)
                .queryParam("revision", policies.catalog().revision())
                .delete("/api/v1/policies/templates/dropped")
                .then()
                .statusCode(204);

        Catalog loaded = store.load();

        Catalog live = policies.catalog();
        for (Kind kind : Kind.values()) {
            assertThat(loaded.all(kind)).isEqualTo(live.all(kind));
        }
        assertThat(loaded.revision()).isEqualTo(live.revision());
        assertThat(loaded.directory().hosts()).isEqualTo(live.directory().hosts());
        EntryId dropped = new EntryId(Kind.TEMPLATE, "dropped");
        assertThat(loaded.lastChange(dropped)).isNotNull().isEqualTo(live.lastChange(dropped));
    }

    @Test
    void builtInEntriesAreListedBeforeAnyoneWritesThem() {
        as(Role.VIEWER).get("/api/v1/policies/layers").then().body("cap", contains(5, 0, 1, 2));
        as(Role.VIEWER)
                .get("/api/v1/policies/templates/rpc")
                .then()
                .body("builtIn", is(true))
                .body("entry.retryWindow", is("5s"));
        as(Role.VIEWER)
                .get("/api/v1/policies/alerts")
                .then()
                .body("size()", is(9))
                .body("find { it.name == 'retry-spike' }.inForce.threshold", notNullValue());
        as(Role.EDITOR)
                .body("{\"cap\": 9}")
                .put("/api/v1/policies/layers/service")
                .then()
                .statusCode(403);
    }

    @Test
    void aPreviewGivesFieldErrorsAndInheritedValuesAndSavesNothing() {
        as(Role.VIEWER)
                .body("{\"calls\": {\"t\": {\"template\": \"write\", \"retries\": 3, \"retryWindow\": \"5\"}}}")
                .post(SERVICE + "/preview", "draft")
                .then()
                .body("errors.field", containsInAnyOrder("calls.t.retries", "calls.t.retryWindow"))
                .rootPath("sections.'calls.t'.inherited")
                .body("cap", is(2))
                .body("values.find { it.field == 'retryWindow' }.template", is("write"));

        assertThat(policies.catalog().services()).doesNotContainKey("draft");
    }

    @Test
    void aTemplateIsPreviewedByItselfEvenWithAValueThatCannotBeRead() {
        as(Role.VIEWER)
                .body("{\"retries\": 4, \"retryWindow\": \"5\"}")
                .post("/api/v1/policies/templates/tried/preview")
                .then()
                .body("errors.field", contains("retryWindow"))
                .body("sections.''.timeline.failing.size()", is(5));

        as(Role.VIEWER).get("/api/v1/policies/templates/tried").then().statusCode(404);
    }

    @Test
    void aLayerIsPreviewedOnARouteThatItGoverns() {
        String draft = "{\"cap\": 4, \"defaults\": {\"retries\": 5}}";
        as(Role.ADMIN)
                .body(draft)
                .post("/api/v1/policies/layers/background/preview")
                .then()
                .rootPath("sections.defaults")
                .body("inherited.retries", is(3))
                .body("effective.retries", is(4))
                .body("timeline.failing[1].earliest", is(3750));

        as(Role.ADMIN)
                .body(draft)
                .post("/api/v1/policies/layers/middle/preview")
                .then()
                .body("errors", not(empty()))
                .body("sections.size()", is(0));
    }

    @Test
    void aTemplatesUsesAreCountedAndPaged() {
        apply(Role.EDITOR, """
                        templates: {counted: {retries: 1}}
                        services:
                          user-a: {defaults: {template: counted}}
                          user-b: {calls: {t: {template: read, operations: {o: {template: counted}}}}}
                        """).statusCode(200);

        as(Role.VIEWER)
                .get("/api/v1/template-uses?template=counted&offset=1")
                .then()
                .body("total", contains(2))
                .rootPath("[0].uses")
                .body("entry", contains("user-b"))
                .body("target", contains("t"))
                .body("operation", contains("o"));
    }

    @Test
    void aRevisionsEntriesArePaged() {
        int revision = apply(Role.EDITOR, "services: {paged-a: {}, paged-b: {}, paged-c: {}}")
                .extract()
                .path("revision");

        as(Role.VIEWER)
                .get("/api/v1/revisions/{number}?offset=1&limit=1", revision)
                .then()
                .body("total", is(3))
                .body("entries.name", contains("paged-b"));
    }

    @Test
    void aNameIsAnyText() {
        String name = "pay/ments; ü?%";
        put(as(Role.EDITOR), name, 0, "{}").statusCode(200);

        as(Role.VIEWER).get(SERVICE, name).then().body("name", is(name));
    }
}
