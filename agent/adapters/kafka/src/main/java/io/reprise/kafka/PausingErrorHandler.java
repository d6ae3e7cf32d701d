package io.reprise.kafka;

import io.reprise.engine.Log;
import java.lang.System.Logger.Level;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.springframework.kafka.listener.CommonErrorHandler;
import org.springframework.kafka.listener.ContainerProperties.AckMode;
import org.springframework.kafka.listener.MessageListenerContainer;

/** Does the waiting for a Spring container: rewinds what it had polled, and pauses the one partition whose head waits. */
final class PausingErrorHandler implements CommonErrorHandler {
    private static final long LONGEST_TIMER_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private final KafkaRetries kafka;
    private final Heads heads;
    private final ListenerAdvice advice;

    PausingErrorHandler(KafkaRetries kafka, Heads heads, ListenerAdvice advice) {
        this.kafka = kafka;
        this.heads = heads;
        this.advice = advice;
    }

    @Override
    public boolean seeksAfterHandling() {
        return true;
    }

    @Override
    public boolean isAckAfterHandle() {
        return false;
    }

    @Override
    public void handleRemaining(
            Exception error,
            List<ConsumerRecord<?, ?>> records,
            Consumer<?, ?> consumer,
            MessageListenerContainer container) {
        Map<TopicPartition, Long> firstOffsets = new HashMap<>();
        records.forEach(each -> firstOffsets.putIfAbsent(partitionOf(each), each.offset()));
        firstOffsets.keySet().retainAll(consumer.assignment());
        firstOffsets.forEach(consumer::seek);

        ConsumerRecord<?, ?> failed = records.get(0);
        TopicPartition partition = partitionOf(failed);
        if (heads.isPassed(partition, failed.offset()) && firstOffsets.containsKey(partition)) {
            heads.seekAfterPassed(consumer, partition, failed.offset());
        } else if (ListenerAdvice.RecordWaits.caused(error)) {
            pause(partition, consumer, container);
        } else if (!(error instanceof CommitFailedException)) {
            failedBeforeListener(partition, failed.offset(), failed.timestamp(), error, consumer, container);
        }
    }

    @Override
    public void handleOtherException(
            Exception error, Consumer<?, ?> consumer, MessageListenerContainer container, boolean batchListener) {
        if (error instanceof RecordDeserializationException bad) {
            failedBeforeListener(bad.topicPartition(), bad.offset(), bad.timestamp(), bad, consumer, container);
        } else {
            Log.write(Level.WARNING, "The Kafka consumer of " + container.getListenerId() + " failed", error);
        }
    }

    @Override
    public void onPartitionsAssigned(
            Consumer<?, ?> consumer, Collection<TopicPartition> partitions, Runnable publishPause) {
        heads.takeOver(consumer, partitions);
    }

    private void failedBeforeListener(
            TopicPartition partition,
            long offset,
            long timestamp,
            Exception error,
            Consumer<?, ?> consumer,
            MessageListenerContainer container) {
        if (heads.isPassed(partition, offset) && consumer.assignment().contains(partition)) {
            heads.seekAfterPassed(consumer, partition, offset);
        } else if (advice.advanceFailed(partition, offset, timestamp, error)) {
            consumer.seek(partition, offset + 1);
            commit(partition, new OffsetAndMetadata(offset + 1), consumer, container);
        } else {
            pause(partition, consumer, container);
        }
    }

    private void pause(TopicPartition partition, Consumer<?, ?> consumer, MessageListenerContainer container) {
        if (heads.waitNanos(partition) > 0) {
            container.pausePartition(partition);
            resumeWhenDue(partition, container);
        }
        commit(partition, heads.bookmark(partition), consumer, container);
    }

    private void resumeWhenDue(TopicPartition partition, MessageListenerContainer container) {
        long wait = container.isRunning() ? heads.waitNanos(partition) : 0;
        if (wait > 0) {
            kafka.time.schedule(Math.min(wait, LONGEST_TIMER_NANOS), () -> resumeWhenDue(partition, container));
        } else {
            // It takes the container's lock, so it is kept off the timer.
            kafka.time.execute(() -> container.resumePartition(partition));
        }
    }

    private static void commit(
            TopicPartition partition,
            OffsetAndMetadata offset,
            Consumer<?, ?> consumer,
            MessageListenerContainer container) {
        // A listener that acknowledges by itself may still be working on earlier records.
        AckMode mode = container.getContainerProperties().getAckMode();
        if (mode == AckMode.MANUAL || mode == AckMode.MANUAL_IMMEDIATE) {
            return;
        }
        consumer.commitAsync(Map.of(partition, offset), (offsets, error) -> {
            if (error != null) {
                Log.write(Level.INFO, "Committing " + partition + " failed; an attempt may be repeated", error);
            }
        });
    }

    private static TopicPartition partitionOf(ConsumerRecord<?, ?> record) {
        return new TopicPartition(record.topic(), record.partition());
    }
}
