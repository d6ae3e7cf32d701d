package io.reprise.server.notify;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.reprise.server.policy.model.Receiver;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;

/** Writes a message as a plain-text email. */
final class Emails {
    private static final String CHARSET = "UTF-8";

    private Emails() {}

    static MimeMessage write(Session session, Receiver receiver, Parcel parcel, Instant now)
            throws MessagingException, IOException {
        Message message = parcel.message();
        MimeMessage email = new MimeMessage(session) {
            /** The same on every attempt, so that a mailbox can drop a repeat. */
            @Override
            protected void updateMessageID() throws MessagingException {
                setHeader("Message-ID", "<" + parcel.id() + "@" + domain(receiver) + ">");
            }
        };
        email.setFrom(mailbox(requireNonNull(receiver.from())));
        for (String recipient : requireNonNull(receiver.to())) {
            email.addRecipient(jakarta.mail.Message.RecipientType.TO, mailbox(recipient));
        }
        email.setSubject(message.headline().replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]+", " "), CHARSET);
        email.setHeader("Date", DateTimeFormatter.RFC_1123_DATE_TIME.format(now.atOffset(ZoneOffset.UTC)));
        email.setHeader("References", "<reprise-incident-" + message.incidentId() + "@" + domain(receiver) + ">");
        email.setHeader("Auto-Submitted", "auto-generated");
        String links = message.links().stream()
                .map(link -> link.label() + ": " + link.url() + "\n")
                .collect(joining());
        email.setText(message.title() + "\n\n" + String.join("\n", message.lines()) + "\n\n" + links, CHARSET);
        email.saveChanges();
        return email;
    }

    /** The sender's, which stands in for this machine's name. */
    static String domain(Receiver receiver) {
        return requireNonNull(receiver.from()).replaceAll(".*@|>", "");
    }

    private static InternetAddress mailbox(String written) throws MessagingException, IOException {
        InternetAddress parsed = new InternetAddress(written);
        return new InternetAddress(parsed.getAddress(), parsed.getPersonal(), CHARSET);
    }
}
