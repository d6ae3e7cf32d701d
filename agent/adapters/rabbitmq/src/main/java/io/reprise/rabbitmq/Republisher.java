package io.reprise.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.GetResponse;
import com.rabbitmq.client.ShutdownSignalException;
import io.reprise.call.DeadLetter;
import java.io.IOException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Puts copies of messages straight into one queue, and returns only when the broker has confirmed that they are there.
 * Each job has a channel of its own, since a refusal closes the channel and must not take a consumer with it.
 */
final class Republisher {
    private static final long CONFIRM_MILLIS = 30_000;
    private static final int LONGEST_NAME = 255;

    private final Supplier<Connection> connection;
    private final UnaryOperator<String> naming;

    Republisher(Supplier<Connection> connection, UnaryOperator<String> naming) {
        this.connection = connection;
        this.naming = naming;
    }

    String deadLetterQueueOf(String queue) {
        String name = naming.apply(queue);
        if (name.equals(queue)
                || name.isEmpty()
                || name.startsWith("amq.")
                || name.getBytes(UTF_8).length > LONGEST_NAME) {
            throw new IllegalArgumentException("'" + name + "' cannot be the dead-letter queue of " + queue
                    + ": it must be another queue, named with 1 to 255 bytes that do not begin with 'amq.'");
        }
        return name;
    }

    void deadLetter(Parcel parcel, DeadLetter why) throws IOException, InterruptedException {
        String queue = deadLetterQueueOf(parcel.queue());
        BasicProperties properties = parcel.asDeadLetter(why);
        try (Job job = new Job()) {
            // Declaring only a missing queue leaves the application free to make it with any arguments.
            if (!job.offer(queue, properties, parcel)) {
                job.channel.queueDeclare(queue, true, false, false, null);
                job.put(queue, properties, parcel);
            }
        }
    }

    void moveToEnd(Parcel parcel, String progress) throws IOException, InterruptedException {
        try (Job job = new Job()) {
            job.put(parcel.queue(), parcel.withProgress(progress), parcel);
        }
    }

    long redrive(String queue, long limit) throws IOException, InterruptedException {
        String source = deadLetterQueueOf(queue);
        long moved = 0;
        try (Job job = new Job()) {
            // Counting first keeps a message that fails again from going round in this call.
            for (long left = job.count(source); left > 0 && moved < limit; left--) {
                GetResponse letter = job.channel.basicGet(source, false);
                if (letter == null) {
                    break;
                }
                Parcel parcel =
                        new Parcel(queue, new Delivery(letter.getEnvelope(), letter.getProps(), letter.getBody()));
                // Those of other queues go back to their places when the channel closes.
                if (parcel.isRepublished()) {
                    job.put(queue, parcel.asRedriven(), parcel);
                    job.channel.basicAck(letter.getEnvelope().getDeliveryTag(), false);
                    moved++;
                }
            }
        }
        return moved;
    }

    static Channel openChannel(Connection connection) throws IOException {
        return connection.openChannel().orElseThrow(() -> new IOException("The connection has no channel left"));
    }

    private final class Job implements AutoCloseable {
        final Channel channel = openChannel(connection.get());
        private final AtomicBoolean returned = new AtomicBoolean();
        private boolean confirming;

        Job() throws IOException {
            channel.addReturnListener(unroutable -> returned.set(true));
        }

        /** False if there is no such queue. */
        boolean offer(String queue, BasicProperties properties, Parcel parcel)
                throws IOException, InterruptedException {
            if (!confirming) {
                channel.confirmSelect();
                confirming = true;
            }
            returned.set(false);
            channel.basicPublish("", queue, true, properties, parcel.delivery().getBody());
            try {
                if (!channel.waitForConfirms(CONFIRM_MILLIS)) {
                    throw new IOException("The queue " + queue + " refused the message; it may be full");
                }
            } catch (TimeoutException e) {
                throw new IOException("The broker did not confirm a message for " + queue, e);
            }
            return !returned.get();
        }

        void put(String queue, BasicProperties properties, Parcel parcel) throws IOException, InterruptedException {
            if (!offer(queue, properties, parcel)) {
                throw new IOException("There is no queue named " + queue);
            }
        }

        long count(String queue) throws IOException {
            try {
                return channel.messageCount(queue);
            } catch (IOException e) {
                if (e.getCause() instanceof ShutdownSignalException signal
                        && signal.getReason() instanceof AMQP.Channel.Close close
                        && close.getReplyCode() == AMQP.NOT_FOUND) {
                    return 0;
                }
                throw e;
            }
        }

        @Override
        public void close() throws IOException {
            channel.abort();
        }
    }
}
