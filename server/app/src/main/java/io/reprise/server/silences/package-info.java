/** Timed stops to notifications. Alerts and incidents go on under them. */
package io.reprise.server.silences;
