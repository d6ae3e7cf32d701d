package io.reprise.kafka;

import io.reprise.call.DeadLetter;
import io.reprise.engine.Delivery;
import io.reprise.kafka.RetryingConsumer.Redriven;
import io.reprise.time.Timekeeper;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.record.TimestampType;

/**
 * One pass over the dead letters that were there when it began. It reads them as a consumer group, which remembers how
 * far earlier passes got and keeps passes that run at once off each other's partitions.
 */
final class Redrive {
    /** A pass that crashed keeps its partitions until its session times out, which takes 45 s by default. */
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(90);

    private final RetryingConsumer<?, ?> owner;
    private final String topic;
    private final Consumer<byte[], byte[]> consumer;
    private long handled;
    private long failedAgain;

    private Redrive(RetryingConsumer<?, ?> owner, String topic, Consumer<byte[], byte[]> consumer) {
        this.owner = owner;
        this.topic = topic;
        this.consumer = consumer;
    }

    static Redriven run(RetryingConsumer<?, ?> owner, String topic, long limit) {
        String source = owner.kafka.deadLetters.topicFor(topic, owner.group);
        Map<String, Object> config = Map.ofEntries(
                Map.entry("group.id", owner.group + ".redrive." + topic),
                Map.entry("auto.offset.reset", "earliest"),
                Map.entry("max.poll.records", 1),
                Map.entry("fetch.max.wait.ms", 50));
        try (Consumer<byte[], byte[]> consumer = owner.kafka.settings.consumer(config)) {
            Redrive pass = new Redrive(owner, topic, consumer);
            pass.read(source, limit);
            return new Redriven(pass.handled, pass.failedAgain);
        }
    }

    private void read(String source, long limit) {
        List<TopicPartition> partitions = consumer.partitionsFor(source).stream()
                .map(each -> new TopicPartition(source, each.partition()))
                .toList();
        if (partitions.isEmpty()) {
            return;
        }
        Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
        consumer.subscribe(List.of(source));
        Timekeeper real = Timekeeper.system();
        long heardAt = real.nanos();
        while (handled + failedAgain < limit && !owner.isStopping() && !hasReached(ends)) {
            for (ConsumerRecord<byte[], byte[]> letter : consumer.poll(Duration.ofMillis(100))) {
                TopicPartition partition = new TopicPartition(source, letter.partition());
                if (letter.offset() >= ends.getOrDefault(partition, 0L)) {
                    consumer.pause(List.of(partition));
                } else if (handle(letter)) {
                    consumer.commitSync(Map.of(partition, new OffsetAndMetadata(letter.offset() + 1)));
                }
                heardAt = real.nanos();
            }
            if (real.nanos() - heardAt > LONGEST_SILENCE.toNanos()) {
                throw new KafkaException("Nothing could be read from " + source + "; is another redrive running?");
            }
        }
    }

    private boolean hasReached(Map<TopicPartition, Long> ends) {
        return !consumer.assignment().isEmpty()
                && consumer.assignment().stream()
                        .allMatch(each -> consumer.position(each) >= ends.getOrDefault(each, 0L));
    }

    /** False if the consumer stopped first. */
    private boolean handle(ConsumerRecord<byte[], byte[]> letter) {
        Origin origin = Origin.read(letter.headers(), owner.group, topic);
        if (origin == null) {
            return true;
        }
        Redelivered message = new Redelivered(owner, original(origin, letter));
        if (owner.kafka.inbox(topic).redrive().advance(message) != Delivery.DONE) {
            if (owner.isStopping()) {
                return false;
            }
            throw new KafkaException("The redrive stopped after " + (handled + failedAgain) + " dead letters, at "
                    + origin.position() + ", which stays where it is. The log says why");
        }
        if (message.failed) {
            failedAgain++;
        } else {
            handled++;
        }
        return true;
    }

    private static ConsumerRecord<byte[], byte[]> original(Origin origin, ConsumerRecord<byte[], byte[]> letter) {
        return new ConsumerRecord<>(
                origin.topic(),
                origin.partition(),
                origin.offset(),
                origin.timestamp(),
                TimestampType.CREATE_TIME,
                letter.serializedKeySize(),
                letter.serializedValueSize(),
                letter.key(),
                letter.value(),
                letter.headers(),
                Optional.empty());
    }

    private static final class Redelivered extends RawMessage {
        boolean failed;

        Redelivered(RetryingConsumer<?, ?> owner, ConsumerRecord<byte[], byte[]> record) {
            super(owner, record);
        }

        @Override
        public CompletableFuture<?> deadLetter(DeadLetter why) {
            failed = true;
            kafka.deadLetters.write(origin, raw(), why);
            return CompletableFuture.completedFuture(null);
        }
    }
}
