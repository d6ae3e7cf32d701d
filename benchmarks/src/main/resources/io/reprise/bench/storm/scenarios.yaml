# The scenarios that the lab runs unless it is given others. docs/storms.md describes the fields.
blip:
  failing: 5%
flaky-30:
  failing: 30%
flaky-50:
  failing: 50%
cut-off:
  cutOff: 10%
outage:
  failing: 100%
outage-fleet:
  processes: 1000
  failing: 100%
shed-20-fleet:
  processes: 1000
  serves: 80%
shed-50:
  serves: 50%
shed-50-fleet:
  processes: 1000
  serves: 50%
stall:
  busy: 80%
  stall: 5s
stall-fleet:
  processes: 1000
  busy: 80%
  stall: 5s
flaky-busy:
  busy: 80%
  failing: 30%
black-hole:
  blackHole: 10%
liar:
  failing: 5%
  falseFailures: 1000
