package io.reprise.kafka;

import io.reprise.call.Attempt;
import io.reprise.message.MessageHandler;
import io.reprise.message.UnreadableMessageException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/** Deserializes within the attempt, so that a bad record fails by itself and its bytes are at hand for a dead letter. */
record Decoding<K, V>(Deserializer<K> keys, Deserializer<V> values, MessageHandler<ConsumerRecord<K, V>> handler)
        implements MessageHandler<ConsumerRecord<byte[], byte[]>> {

    @Override
    public void handle(ConsumerRecord<byte[], byte[]> raw, Attempt attempt) throws Exception {
        // Deserializers and handlers may change headers.
        Headers headers = new RecordHeaders(raw.headers());
        handler.handle(
                new ConsumerRecord<>(
                        raw.topic(),
                        raw.partition(),
                        raw.offset(),
                        raw.timestamp(),
                        raw.timestampType(),
                        raw.serializedKeySize(),
                        raw.serializedValueSize(),
                        decode(keys, raw.topic(), headers, raw.key()),
                        decode(values, raw.topic(), headers, raw.value()),
                        headers,
                        raw.leaderEpoch()),
                attempt);
    }

    private static <T> @Nullable T decode(
            Deserializer<T> deserializer, String topic, Headers headers, byte @Nullable [] bytes) {
        try {
            return bytes == null ? null : deserializer.deserialize(topic, headers, bytes);
        } catch (RuntimeException e) {
            throw new UnreadableMessageException(e);
        }
    }
}
