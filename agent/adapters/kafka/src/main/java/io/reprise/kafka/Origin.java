package io.reprise.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** Which record a group is handling. A dead letter carries it, so a redriven record is still the same record. */
record Origin(String group, String topic, int partition, long offset, long timestamp) {
    private static final String GROUP = "reprise-group";
    private static final String TOPIC = "reprise-topic";
    private static final String PARTITION = "reprise-partition";
    private static final String OFFSET = "reprise-offset";
    private static final String TIMESTAMP = "reprise-timestamp";

    static Origin of(String group, ConsumerRecord<?, ?> record) {
        return new Origin(group, record.topic(), record.partition(), record.offset(), record.timestamp());
    }

    /** Null if the headers are not those of a dead letter of this group and topic. */
    static @Nullable Origin read(Headers headers, String group, String topic) {
        if (!group.equals(text(headers, GROUP)) || !topic.equals(text(headers, TOPIC))) {
            return null;
        }
        try {
            return new Origin(
                    group,
                    topic,
                    Integer.parseInt(String.valueOf(text(headers, PARTITION))),
                    Long.parseLong(String.valueOf(text(headers, OFFSET))),
                    Long.parseLong(String.valueOf(text(headers, TIMESTAMP))));
        } catch (NumberFormatException notOurs) {
            return null;
        }
    }

    static @Nullable String text(Headers headers, String name) {
        Header header = headers.lastHeader(name);
        return header == null || header.value() == null ? null : new String(header.value(), UTF_8);
    }

    Map<String, String> headers() {
        return Map.of(
                GROUP, group,
                TOPIC, topic,
                PARTITION, Integer.toString(partition),
                OFFSET, Long.toString(offset),
                TIMESTAMP, Long.toString(timestamp));
    }

    /** The timestamp is part of it because a topic that is made again uses its offsets again. */
    String key() {
        String name = group + "/" + topic + "/" + partition + "/" + offset + "/" + timestamp;
        return UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString();
    }

    String position() {
        return "group " + group + ", partition " + partition + ", offset " + offset;
    }
}
