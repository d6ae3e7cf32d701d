package io.reprise.bench.adapters;

import io.reprise.Reprise;
import io.reprise.call.Attempt;
import io.reprise.call.DeadLetter;
import io.reprise.engine.Delivery;
import io.reprise.engine.Inbox;
import io.reprise.engine.Message;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;

/** One message as the Kafka and RabbitMQ adapters run it. Their clients' own work is left out. */
final class MessageCase implements Case, Message {
    private long handled;

    @Override
    public Callable<?> bare() {
        return () -> ++handled > 0;
    }

    @Override
    public Callable<?> reprise(Reprise reprise) {
        Inbox inbox = new Inbox(reprise.engine(), "inventory");
        return () -> inbox.receive().advance(this) == Delivery.DONE;
    }

    @Override
    public void handle(Attempt attempt) {
        handled++;
    }

    @Override
    public boolean isStopping() {
        return false;
    }

    @Override
    public CompletableFuture<?> deadLetter(DeadLetter why) {
        throw new IllegalStateException("The handler never fails");
    }

    @Override
    public boolean takeAsLastResort(DeadLetter why) {
        return false;
    }

    @Override
    public String key() {
        return position();
    }

    @Override
    public String position() {
        return "offset " + handled;
    }
}
