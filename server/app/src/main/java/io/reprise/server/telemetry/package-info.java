/** Agents' reports in; charts and Prometheus metrics out. */
package io.reprise.server.telemetry;
