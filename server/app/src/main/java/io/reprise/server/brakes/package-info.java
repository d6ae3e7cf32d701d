/** Runs the brake: reports in, leases out, and its verdicts over REST and in metrics. */
package io.reprise.server.brakes;
