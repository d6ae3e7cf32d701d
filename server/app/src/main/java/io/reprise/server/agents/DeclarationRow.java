package io.reprise.server.agents;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import io.reprise.policy.Layer;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "declaration")
class DeclarationRow extends PanacheEntityBase {
    /** The target of the row that holds the service's own layer. */
    static final String ITSELF = "";

    @EmbeddedId
    Key id;

    @Enumerated(EnumType.STRING)
    @Nullable
    Layer layer;

    static DeclarationRow of(String service, String target, @Nullable Layer layer) {
        DeclarationRow row = new DeclarationRow();
        row.id = new Key(service, target);
        row.layer = layer;
        return row;
    }

    @Embeddable
    record Key(String service, String target) {}
}
