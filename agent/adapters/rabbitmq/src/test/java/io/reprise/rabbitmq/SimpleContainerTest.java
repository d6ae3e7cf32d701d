package io.reprise.rabbitmq;

import org.springframework.amqp.rabbit.config.SimpleRabbitListenerContainerFactory;

class SimpleContainerTest extends SpringListenerContract {
    @Override
    SimpleRabbitListenerContainerFactory containerFactory() {
        SimpleRabbitListenerContainerFactory factory = new SimpleRabbitListenerContainerFactory();
        factory.setReceiveTimeout(50L);
        return factory;
    }
}
