package io.reprise.server.policies;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import io.reprise.server.policy.Provenance;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;

@Entity
@Table(name = "provenance")
class ProvenanceRow extends PanacheEntityBase {
    private static final ObjectMapper JSON = new ObjectMapper().registerModule(new JavaTimeModule());

    @EmbeddedId
    Key id;

    String body;
    long revision;

    static ProvenanceRow of(EntryId id, Provenance provenance, long revision) {
        ProvenanceRow row = new ProvenanceRow();
        row.id = new Key(id.kind().name(), id.name());
        row.revision = revision;
        try {
            row.body = JSON.writeValueAsString(provenance);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
        return row;
    }

    EntryId entryId() {
        return new EntryId(Kind.valueOf(id.kind()), id.name());
    }

    Provenance provenance() {
        try {
            return JSON.readValue(body, Provenance.class);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("The stored provenance of the " + entryId() + " cannot be read", e);
        }
    }

    @Embeddable
    record Key(String kind, String name) {}
}
