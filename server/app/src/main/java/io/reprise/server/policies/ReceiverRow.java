package io.reprise.server.policies;

import static java.util.Objects.requireNonNull;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import io.reprise.server.policy.model.Receiver;
import io.reprise.server.policy.model.ReceiverType;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "receiver")
class ReceiverRow extends PanacheEntityBase {
    @Id
    String name;

    @Enumerated(EnumType.STRING)
    ReceiverType type;

    String url;

    @Nullable
    String secret;

    static ReceiverRow of(String name, Receiver receiver) {
        ReceiverRow row = new ReceiverRow();
        row.name = name;
        row.type = requireNonNull(receiver.type());
        row.url = requireNonNull(receiver.url());
        row.secret = receiver.secret();
        return row;
    }
}
