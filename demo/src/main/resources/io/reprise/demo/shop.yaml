services:
  edge:
    layer: gateway
    calls:
      orders:
        operations:
          checkout: {match: {method: POST, path: /checkout}}
  orders:
    layer: service
    calls:
      inventory: {retries: 2}
      payments: {template: write}
  payments:
    layer: service
    asTarget: {idempotency: keyed}
  inventory:
    layer: service
    calls:
      inventory-db: {}
  inventory-db:
    layer: database
  search:
    layer: service
    calls:
      search-index: {retries: 2}
alerts:
  retry-spike: {receivers: [demo]}
