/** What an agent tells the server: counts, and never payloads, query strings or exception messages. */
package io.reprise.telemetry;
