package io.reprise.server.notify;

import jakarta.mail.MessagingException;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.subethamail.smtp.auth.EasyAuthenticationHandlerFactory;
import org.subethamail.smtp.auth.LoginFailedException;
import org.subethamail.smtp.helper.SimpleMessageListener;
import org.subethamail.smtp.server.SMTPServer;

/** A real SMTP server on loopback. It knows one password, and every mailbox but nobody's. */
final class MailServer implements SimpleMessageListener, AutoCloseable {
    static final String PASSWORD = "p@ss: 100%";

    final List<String> passwordsSeen = new CopyOnWriteArrayList<>();
    final List<String> recipients = new CopyOnWriteArrayList<>();
    final List<MimeMessage> emails = new CopyOnWriteArrayList<>();
    private final SMTPServer server;

    MailServer(UnaryOperator<SMTPServer.Builder> settings) throws IOException {
        server = settings.apply(SMTPServer.port(0)
                        .bindAddress(InetAddress.getLoopbackAddress())
                        .hostName("localhost")
                        .insertReceivedHeaders(false)
                        .simpleMessageListener(this)
                        .authenticationHandlerFactory(
                                new EasyAuthenticationHandlerFactory((user, password, context) -> {
                                    passwordsSeen.add(password);
                                    if (!password.equals(PASSWORD)) {
                                        throw new LoginFailedException();
                                    }
                                })))
                .build();
        server.start();
    }

    int port() {
        return server.getPortAllocated();
    }

    @Override
    public boolean accept(String from, String recipient) {
        return !recipient.startsWith("nobody@");
    }

    @Override
    public void deliver(String from, String recipient, InputStream data) throws IOException {
        try {
            emails.add(new MimeMessage(null, data));
            recipients.add(recipient);
        } catch (MessagingException e) {
            throw new IOException(e);
        }
    }

    @Override
    public void close() {
        server.stop();
    }
}
