package io.reprise.server.policy.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.policy.Policy;
import io.reprise.server.policy.Fleet;
import io.reprise.server.policy.change.FileChange;
import io.reprise.server.policy.change.Proposal;
import io.reprise.server.policy.file.Document;
import io.reprise.snapshot.Route;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** Imports for the service {@code orders}, each of which must then be one that an editor can apply. */
final class Imports {
    final Fleet fleet = new Fleet();
    Imported last;

    static String fixture(ImportFormat format) {
        try (InputStream in =
                Imports.class.getResourceAsStream(format + (format == ImportFormat.GRPC ? ".json" : ".yaml"))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Imports of(ImportFormat format, String file, String... map) {
        return new Imports().read(format, file, map);
    }

    Imports read(ImportFormat format, String file, String... map) {
        return read(format, file.getBytes(UTF_8), new ImportOptions("orders", List.of(map), List.of()));
    }

    Imports read(ImportFormat format, byte[] file, ImportOptions options) {
        last = new Importer(fleet.catalog, fleet, fleet.now).read(format, file, options);
        Document document = Fleet.read(last.document());
        Proposal applied = new FileChange(fleet.catalog, document, false, List.of()).proposal();
        assertThat(document.refusals()).isEmpty();
        assertThat(applied.refusals(false, fleet, fleet.now)).isEmpty();
        fleet.catalog = applied.after();
        return this;
    }

    ImportedRule rule(String name) {
        return last.rules().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    String notesOf(String rule) {
        return String.join("\n", rule(rule).notes());
    }

    String notes() {
        return String.join("\n", last.notes());
    }

    Policy policy(String target) {
        return fleet.policy("orders", target);
    }

    /** What an agent would apply to a request. */
    Policy policy(String target, String method, String path) {
        Route route = fleet.snapshot("orders").routeTo(target, null);
        return route.ruleOf(route.operationMatching(method, path)).policy();
    }
}
