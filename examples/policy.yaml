# A small shop: edge > orders > payments, inventory and a database.
# Apply it with: ./reprise apply examples/policy.yaml

templates:
  lookup:
    retries: 2
    backoff: {base: 25ms, max: 200ms}
    retryWindow: 1s
    attemptTimeout: 300ms

services:
  edge: {layer: gateway}
  orders-db: {layer: database}
  order-events: {layer: background}

  payments:
    hosts: [payments.prod.svc.cluster.local]
    asTarget: {idempotency: keyed}

  carrier:
    external: true
    hosts: [api.carrier.example]
    asTarget: {maxRetries: 1}

  orders:
    layer: service
    calls:
      inventory:
        retries: 1
        backoff: {base: 50ms}
      catalog:
        template: lookup
      carrier:
        template: rpc # asks for 2 retries; the carrier's maxRetries lowers that to 1
      payments:
        template: write
        operations:
          charge: {match: {method: POST, path: /payments}, template: payment}
          refund: {match: {method: POST, path: "/payments/*/refund"}, retries: 0}
      order-events:
        backoff: {schedule: [10s, 30s, 1m]}

waivers:
  charges:
    caller: orders
    target: payments
    operation: charge
    retries: 3
    reason: A lost charge costs more than a third retry
    expires: 2099-01-01
