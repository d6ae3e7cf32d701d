/** Keeps a clock that jumps, or is simply wrong, from expiring or deleting anything. */
package io.reprise.server.time;
