spring:
  profiles:
    active: live
shop.patience: 250ms
resilience4j.retry:
  configs:
    default:
      max-attempts: ${SHOP_ATTEMPTS:2}
      wait-duration: ${shop.patience}
    growing:
      waitDuration: 40
      enableExponentialBackoff: true
      exponentialBackoffMultiplier: 3
      exponentialMaxWaitDuration: PT0.1S
      retryExceptions: [java.io.IOException]
      ignoreExceptions: java.io.FileNotFoundException, shop.SoldOut
  instances:
    stock:
      baseConfig: growing
    prices:
      enableExponentialBackoff: true
    "[mail.eu]":
      maxAttempts: 3
      waitDuration: 20s
resilience4j:
  circuitbreaker.instances.stock:
    slidingWindowType: TIME_BASED
    slidingWindowSize: 30
    minimumNumberOfCalls: 8
    failureRateThreshold: 35
    slowCallRateThreshold: 80
  timelimiter.instances.stock.timeoutDuration: 900ms
  bulkhead.instances.stock.maxConcurrentCalls: 4
---
spring.config.activate.on-profile: live
resilience4j.retry.instances.stock.max-attempts: 6
---
spring.config.activate.on-profile: "test & !live"
resilience4j.retry.instances.stock.maxAttempts: 1
