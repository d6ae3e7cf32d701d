kind: ConfigMap
metadata: {name: proxy}
data:
  envoy.yaml: |
    static_resources:
      listeners:
      - filter_chains:
        - filters:
          - typed_config:
              route_config:
                virtual_hosts:
                - name: shop
                  domains: ["*"]
                  retry_policy:
                    retry_on: gateway-error
                    per_try_timeout: 20s
                    rate_limited_retry_back_off: {reset_headers: [{name: Retry-After}]}
                  routes:
                  - match:
                      path: /stock
                      headers: [{name: ":method", string_match: {exact: GET}}]
                    route:
                      cluster: "outbound|80||stock.shop.svc"
                      timeout: 0s
                      retry_policy:
                        retry_on: reset
                        num_retries: 2
                        retriable_status_codes: [429]
                        retry_back_off: {base_interval: 0.05s, max_interval: {seconds: 1}}
                  - match: {prefix: /ping}
                    direct_response: {status: 200}
                  - match: {prefix: /mail}
                    route:
                      cluster: mail
                      retry_policy: {retry_on: 5XX, num_retries: 4}
                  - match: {prefix: /}
                    route:
                      weighted_clusters:
                        clusters: [{name: blue, weight: 1}, {name: green, weight: 1}]
                  - match: {prefix: /late}
                    route: {cluster: blue}
              http_filters:
              - typed_config:
                  grpc_service:
                    retry_policy: {num_retries: 3}
