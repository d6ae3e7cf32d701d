/** The audit log: who changed what, and when. Events are only ever added. */
package io.reprise.server.audit;
