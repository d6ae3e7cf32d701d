package io.reprise.rabbitmq;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import io.reprise.call.DeadLetter;
import io.reprise.engine.Message;
import io.reprise.message.LastResort;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A delivery, as the engine sees it. */
abstract class RabbitMessage implements Message {
    final Parcel parcel;
    final Channel channel;

    private final RabbitRetries rabbit;
    private @Nullable String key;

    RabbitMessage(RabbitRetries rabbit, Parcel parcel, Channel channel) {
        this.rabbit = rabbit;
        this.parcel = parcel;
        this.channel = channel;
    }

    @Override
    public CompletableFuture<?> deadLetter(DeadLetter why) throws IOException, InterruptedException {
        rabbit.republisher.deadLetter(parcel, why);
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public boolean takeAsLastResort(DeadLetter why) throws Exception {
        LastResort<Delivery> lastResort = rabbit.lastResort;
        if (lastResort != null) {
            lastResort.take(parcel.asFirstPublished(), why);
        }
        return lastResort != null;
    }

    @Override
    public String key() {
        if (key == null) {
            key = parcel.key();
        }
        return key;
    }

    @Override
    public String position() {
        return "channel " + channel.getChannelNumber() + ", delivery "
                + parcel.delivery().getEnvelope().getDeliveryTag();
    }
}
