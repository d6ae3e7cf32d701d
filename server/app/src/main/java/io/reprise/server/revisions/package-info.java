/** Looks back over revisions, compares them, and rolls them back. */
package io.reprise.server.revisions;
