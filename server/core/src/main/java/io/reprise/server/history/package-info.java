/** What agents have reported, as far back as it is kept: seconds from memory, minutes and hours from the database. */
package io.reprise.server.history;
