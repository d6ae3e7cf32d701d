/** The built-in {@code retry-spike} alert rule. */
package io.reprise.server.spike;
