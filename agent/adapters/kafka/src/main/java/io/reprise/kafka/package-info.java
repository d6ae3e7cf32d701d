/** Retries and dead letters for Kafka consumers. Start at {@link io.reprise.kafka.KafkaRetries}. */
@NullMarked
package io.reprise.kafka;

import org.jspecify.annotations.NullMarked;
