/** Runs the alert rule and keeps alerts. */
package io.reprise.server.alerts;
