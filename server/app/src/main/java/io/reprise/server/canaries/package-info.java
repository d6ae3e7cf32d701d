/** Runs canaries: starts them, feeds their comparisons, and promotes them or rolls them back. */
package io.reprise.server.canaries;
