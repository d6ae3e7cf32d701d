package io.reprise.server.notify;

import com.google.common.base.Throwables;
import io.reprise.decision.Failure;
import io.reprise.server.policy.model.Receiver;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.URLName;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Properties;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.eclipse.angus.mail.smtp.SMTPTransport;

/** Hands one email to an SMTP server, over a socket of its own making so that it goes to the checked address. */
final class MailSender {
    private final SSLSocketFactory tls;

    MailSender(TrustManagerFactory trust) throws GeneralSecurityException {
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        tls = context.getSocketFactory();
    }

    void send(Endpoint to, Receiver receiver, Parcel parcel, Instant now) throws Miss {
        boolean upgrade = !to.startsWithTls() && !receiver.allowsPlaintext();
        Properties settings = new Properties();
        settings.put("mail.smtp.starttls.required", Boolean.toString(upgrade));
        settings.put("mail.smtp.ssl.socketFactory", tls);
        settings.put("mail.smtp.ssl.checkserveridentity", "true");
        // One mistyped recipient must not keep the page from the others.
        settings.put("mail.smtp.sendpartial", "true");
        settings.put("mail.smtp.localhost", Emails.domain(receiver));
        Session session = Session.getInstance(settings);
        SMTPTransport smtp = new SMTPTransport(
                session, new URLName("smtp", to.host(), to.port(), null, receiver.username(), receiver.password()));
        try (Socket socket = new Socket()) {
            MimeMessage email = Emails.write(session, receiver, parcel, now);
            connect(socket, to);
            smtp.connect(to.startsWithTls() ? secure(socket, to) : socket);
            smtp.sendMessage(email, email.getAllRecipients());
            sayGoodbye(smtp);
        } catch (IOException e) {
            throw Miss.of(e);
        } catch (MessagingException e) {
            throw explain(e, smtp.getLastReturnCode(), upgrade && !smtp.supportsExtension("STARTTLS"));
        }
    }

    private static void connect(Socket socket, Endpoint to) throws Miss {
        try {
            // The library verifies the certificate against the name that this address carries.
            InetAddress named = InetAddress.getByAddress(to.host(), to.address().getAddress());
            socket.connect(new InetSocketAddress(named, to.port()), Senders.CONNECT_MILLIS);
            socket.setSoTimeout(Senders.ANSWER_MILLIS);
        } catch (IOException e) {
            Miss miss = Miss.of(e);
            throw new Miss(miss.words(), miss.failure().neverSent());
        }
    }

    private Socket secure(Socket plain, Endpoint to) throws IOException {
        SSLSocket socket = (SSLSocket) tls.createSocket(plain, to.host(), to.port(), true);
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        socket.setSSLParameters(parameters);
        socket.startHandshake();
        return socket;
    }

    private static void sayGoodbye(SMTPTransport smtp) {
        try {
            smtp.close();
        } catch (MessagingException e) {
            // The server has taken the email. To fail now would send it twice.
        }
    }

    private static Miss explain(MessagingException error, int lastCode, boolean lacksStartTls) {
        for (Throwable cause : Throwables.getCausalChain(error)) {
            if (cause instanceof IOException) {
                return Miss.of(error);
            }
            if (cause instanceof SMTPAddressFailedException refused) {
                return answered(
                        refused.getReturnCode(),
                        "to the recipient " + refused.getAddress().getAddress());
            }
        }
        if (error instanceof AuthenticationFailedException) {
            return answered(lastCode, "to the login: check the username and password");
        }
        if (error instanceof SMTPSendFailedException refused && refused.getReturnCode() >= 400) {
            return answered(refused.getReturnCode(), "to the sender or the email");
        }
        if (lastCode >= 400) {
            return answered(lastCode, "to the connection");
        }
        return lacksStartTls && lastCode == 250
                ? Miss.forGood(
                        "The mail server does not offer STARTTLS, so nothing was sent; plaintext: true does without it")
                : Miss.of(error);
    }

    /** In SMTP it is 4xx that asks for another try, and 5xx that is final. */
    private static Miss answered(int code, String toWhat) {
        String words = "The mail server answered " + code + " " + toWhat;
        return code >= 500 ? Miss.forGood(words) : new Miss(words, Failure.ofResult());
    }
}
