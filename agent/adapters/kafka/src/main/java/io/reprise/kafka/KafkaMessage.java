package io.reprise.kafka;

import io.reprise.call.DeadLetter;
import io.reprise.engine.Message;
import io.reprise.message.LastResort;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** A record, as the engine sees it. */
abstract class KafkaMessage implements Message {
    final KafkaRetries kafka;
    final Origin origin;

    KafkaMessage(KafkaRetries kafka, Origin origin) {
        this.kafka = kafka;
        this.origin = origin;
    }

    /** The record as it is on the broker. By default it is read again, which only a dead letter has to pay for. */
    ConsumerRecord<byte[], byte[]> raw() {
        return kafka.reader.read(origin);
    }

    @Override
    public CompletableFuture<?> deadLetter(DeadLetter why) {
        return kafka.deadLetters.send(origin, this::raw, why);
    }

    @Override
    public boolean takeAsLastResort(DeadLetter why) throws Exception {
        LastResort<ConsumerRecord<byte[], byte[]>> lastResort = kafka.lastResort;
        if (lastResort != null) {
            lastResort.take(raw(), why);
        }
        return lastResort != null;
    }

    @Override
    public String key() {
        return origin.key();
    }

    @Override
    public String position() {
        return origin.position();
    }
}
