apiVersion: v1
kind: List
items:
- kind: DestinationRule
  metadata: {name: stock}
- kind: VirtualService
  metadata: {name: stock}
  spec:
    hosts: [stock.shop.svc]
    http:
    - name: staff
      match: [{headers: {x-staff: {exact: "1"}}}]
      route: [{destination: {host: stock.shop.svc, subset: next}}]
    - name: reserve
      match: [{method: {exact: POST}, uri: {prefix: /reservations/}}]
      route: [{destination: {host: stock.shop.svc}}]
      retries: {attempts: 0}
    - route: [{destination: {host: stock.shop.svc}}]
      timeout: 4s
      retries:
        attempts: 1
        perTryTimeout: 1500ms
        retryOn: connect-failure, 503,409
        backoff: 40ms
---
kind: VirtualService
metadata: {name: front}
spec:
  hosts: ["*"]
  gateways: [front]
  http:
  - match: [{uri: {prefix: /old}}]
    redirect: {uri: /}
  - match: [{uri: {prefix: /prices/}}]
    rewrite: {uri: /v2/}
    route:
    - {destination: {host: prices}, weight: 90}
    - {destination: {host: prices-next}, weight: 10}
    retries: {attempts: 7, retryOn: 5xx}
