/** Retries and dead letters for RabbitMQ consumers. Start at {@link io.reprise.rabbitmq.RabbitRetries}. */
@NullMarked
package io.reprise.rabbitmq;

import org.jspecify.annotations.NullMarked;
