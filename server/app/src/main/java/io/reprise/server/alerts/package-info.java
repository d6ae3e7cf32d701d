/** Runs the alert rule, keeps alerts, and notifies receivers through a stored outbox. */
package io.reprise.server.alerts;
