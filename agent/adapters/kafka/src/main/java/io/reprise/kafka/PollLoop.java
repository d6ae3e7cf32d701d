package io.reprise.kafka;

import io.reprise.engine.Log;
import io.reprise.time.Timekeeper;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;

/** Polls without a break. A partition whose head waits is rewound and paused, so each retry follows a fresh poll. */
final class PollLoop implements ConsumerRebalanceListener {
    private static final long LONGEST_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final RetryingConsumer<?, ?> owner;
    private final Consumer<byte[], byte[]> consumer;
    private final Heads heads;
    private final Commits commits;

    /** The group measures the poll interval in real time. */
    private final Timekeeper real = Timekeeper.system();

    private final long longestBatchNanos;

    PollLoop(RetryingConsumer<?, ?> owner, Consumer<byte[], byte[]> consumer) {
        this.owner = owner;
        this.consumer = consumer;
        heads = new Heads(owner.kafka);
        commits = new Commits(consumer);
        longestBatchNanos = owner.kafka.settings.maxPollInterval().toNanos() / 2;
    }

    /** Returns whether it ended by an interrupt. It clears the flag, which would fail the last commit. */
    boolean run(List<String> topics) {
        consumer.subscribe(topics, this);
        try {
            while (!owner.isStopping()) {
                ConsumerRecords<byte[], byte[]> records = consumer.poll(resumeWhatIsDue());
                long pollAgainAt = real.nanos() + longestBatchNanos;
                for (TopicPartition partition : records.partitions()) {
                    handle(partition, records.records(partition), pollAgainAt);
                }
                recoverExpiredHeads();
                commits.send();
            }
        } catch (InterruptException e) {
            Thread.currentThread().interrupt();
        }
        boolean interrupted = Thread.interrupted();
        commits.flush();
        return interrupted;
    }

    /** Returns how long the next poll may wait. */
    private Duration resumeWhatIsDue() {
        long timeout = LONGEST_POLL_NANOS;
        for (TopicPartition partition : consumer.paused()) {
            long wait = heads.waitNanos(partition);
            if (wait == 0) {
                consumer.resume(List.of(partition));
            } else {
                timeout = Math.min(timeout, wait);
            }
        }
        return Duration.ofNanos(timeout).plusMillis(1);
    }

    /** A reset to the latest offset brings no records, so only the position shows it. */
    private void recoverExpiredHeads() {
        for (TopicPartition partition : heads.partitions()) {
            if (consumer.assignment().contains(partition) && !consumer.paused().contains(partition)) {
                long next;
                try {
                    next = consumer.position(partition, Duration.ofNanos(LONGEST_POLL_NANOS));
                } catch (TimeoutException e) {
                    return; // It is asked again after the next poll.
                }
                if (heads.isPassed(partition, next)) {
                    heads.seekAfterPassed(consumer, partition, next);
                }
            }
        }
    }

    private void handle(TopicPartition partition, List<ConsumerRecord<byte[], byte[]>> records, long pollAgainAt) {
        if (heads.isPassed(partition, records.get(0).offset())) {
            heads.seekAfterPassed(consumer, partition, records.get(0).offset());
            return;
        }
        int done = 0;
        boolean waits = false;
        while (done < records.size() && !waits && !owner.isStopping() && real.nanos() < pollAgainAt) {
            waits = !heads.advance(partition, new RawMessage(owner, records.get(done)));
            done += waits ? 0 : 1;
        }
        if (waits) {
            consumer.pause(List.of(partition));
            commits.add(partition, heads.bookmark(partition));
        } else if (done > 0) {
            ConsumerRecord<?, ?> last = records.get(done - 1);
            commits.add(partition, new OffsetAndMetadata(last.offset() + 1, last.leaderEpoch(), ""));
        }
        if (done < records.size()) {
            consumer.seek(partition, records.get(done).offset());
        }
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        Map<TopicPartition, OffsetAndMetadata> committed = heads.takeOver(consumer, partitions);
        if (committed == null) {
            return;
        }
        // With nothing committed, a crash would start again at the latest offset and skip what was being handled.
        try {
            for (TopicPartition partition : partitions) {
                if (committed.get(partition) == null) {
                    commits.add(partition, new OffsetAndMetadata(consumer.position(partition, ClientSettings.TIMEOUT)));
                }
            }
        } catch (TimeoutException e) {
            Log.write(Level.WARNING, "Could not find where to start in some of " + partitions, e);
        }
        commits.flush();
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        commits.flush();
        commits.forget(partitions);
    }

    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        commits.forget(partitions);
    }
}
