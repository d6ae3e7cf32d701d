# Scenarios that run when they are named.
flaky-15:
  failing: 15%
flaky-40:
  failing: 40%
flaky-65:
  failing: 65%

# One process a tier.
outage-single:
  processes: 1
  failing: 100%
flaky-30-single:
  processes: 1
  failing: 30%

# A quota that is counted by the second, so that the end of each second fails.
quota-fleet:
  processes: 1000
  serves: 80%
  window: 1s

# What the marks cost or miss.
sequence:
  failing: 20%
  leafCalls: 20
mesh:
  failing: 100%
  meshRetries: 2
agent-at-gateway:
  failing: 100%
  chain:
    - {retries: 1, attemptTimeout: 6s}
    - {retries: 2, attemptTimeout: 2s, agent: false}
    - {retries: 2, attemptTimeout: 500ms, agent: false}
agent-at-last-hop:
  failing: 100%
  chain:
    - {retries: 1, attemptTimeout: 6s, agent: false}
    - {retries: 2, attemptTimeout: 2s, agent: false}
    - {retries: 2, attemptTimeout: 500ms}
agent-gap:
  failing: 100%
  chain:
    - {retries: 1, attemptTimeout: 6s}
    - {retries: 2, attemptTimeout: 2s, agent: false}
    - {retries: 2, attemptTimeout: 500ms}
