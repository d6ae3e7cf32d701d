package io.reprise.kafka;

import io.reprise.call.Attempt;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** A record that a {@link RetryingConsumer} has read as bytes. */
class RawMessage extends KafkaMessage {
    private final RetryingConsumer<?, ?> consumer;
    private final ConsumerRecord<byte[], byte[]> record;

    RawMessage(RetryingConsumer<?, ?> consumer, ConsumerRecord<byte[], byte[]> record) {
        super(consumer.kafka, Origin.of(consumer.group, record));
        this.consumer = consumer;
        this.record = record;
    }

    @Override
    ConsumerRecord<byte[], byte[]> raw() {
        return record;
    }

    @Override
    public void handle(Attempt attempt) throws Exception {
        consumer.handler.handle(record, attempt);
    }

    @Override
    public boolean isStopping() {
        return consumer.isStopping();
    }
}
