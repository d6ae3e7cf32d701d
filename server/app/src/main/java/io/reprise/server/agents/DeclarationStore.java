package io.reprise.server.agents;

import io.reprise.snapshot.Declaration;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

@ApplicationScoped
@Transactional
class DeclarationStore {

    Map<String, Declared> load() {
        return DeclarationRow.<DeclarationRow>listAll().stream()
                .collect(Collectors.groupingBy(
                        row -> row.id.service(),
                        Collectors.collectingAndThen(Collectors.toList(), DeclarationStore::declared)));
    }

    /** Stores what each of these services now declares, where null is nothing, in one transaction. */
    void save(List<String> services, Function<String, @Nullable Declared> current) {
        // The transaction may have loaded these rows, and a bulk delete would leave them in the session.
        DeclarationRow.getEntityManager().clear();
        for (String service : services) {
            DeclarationRow.delete("id.service", service);
            Declared declared = current.apply(service);
            if (declared != null) {
                DeclarationRow.of(service, DeclarationRow.ITSELF, declared.layer())
                        .persist();
                declared.targets()
                        .forEach((target, each) ->
                                DeclarationRow.of(service, target, each.layer()).persist());
                DeclarationRow.flush();
                DeclarationRow.getEntityManager().clear();
            }
        }
    }

    private static Declared declared(List<DeclarationRow> rows) {
        Map<String, Declaration> targets = new HashMap<>();
        rows.forEach(row -> targets.put(row.id.target(), new Declaration(row.id.target(), row.layer)));
        Declaration itself = targets.remove(DeclarationRow.ITSELF);
        return new Declared(itself == null ? null : itself.layer(), Map.copyOf(targets));
    }
}
