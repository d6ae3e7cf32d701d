/** Tells receivers of incidents, through a stored outbox. */
package io.reprise.server.notify;
