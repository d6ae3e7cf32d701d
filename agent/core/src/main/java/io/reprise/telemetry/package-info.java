/** For Reprise itself: what an agent tells the server. Counts, and never payloads, query strings or exception messages. */
package io.reprise.telemetry;
