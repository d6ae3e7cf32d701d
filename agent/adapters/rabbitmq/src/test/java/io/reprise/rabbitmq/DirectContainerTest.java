package io.reprise.rabbitmq;

import org.springframework.amqp.rabbit.config.DirectRabbitListenerContainerFactory;

class DirectContainerTest extends SpringListenerContract {
    @Override
    DirectRabbitListenerContainerFactory containerFactory() {
        DirectRabbitListenerContainerFactory factory = new DirectRabbitListenerContainerFactory();
        factory.setMonitorInterval(200L);
        return factory;
    }
}
