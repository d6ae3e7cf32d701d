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
import java.util.List;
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

    @Nullable
    String username;

    @Nullable
    String password;

    @Nullable
    String token;

    @Nullable
    String sender;

    /** One a line. */
    @Nullable
    String recipients;

    @Nullable
    Boolean plaintext;

    static ReceiverRow of(String name, Receiver receiver) {
        ReceiverRow row = new ReceiverRow();
        row.name = name;
        row.type = requireNonNull(receiver.type());
        row.url = requireNonNull(receiver.url());
        row.secret = receiver.secret();
        row.username = receiver.username();
        row.password = receiver.password();
        row.token = receiver.token();
        row.sender = receiver.from();
        row.recipients = receiver.to() == null ? null : String.join("\n", receiver.to());
        row.plaintext = receiver.plaintext();
        return row;
    }

    Receiver toReceiver() {
        List<String> to = recipients == null ? null : recipients.lines().toList();
        return new Receiver(type, url, secret, username, password, token, sender, to, plaintext);
    }
}
