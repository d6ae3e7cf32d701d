/** Runs the alert rules, stores their incidents, and serves both. */
package io.reprise.server.alerts;
