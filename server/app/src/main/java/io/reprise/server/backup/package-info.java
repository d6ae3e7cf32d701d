/**
 * Copies every table to a file, and back into either kind of database. Tables and columns are found by asking the
 * database, so a migration needs no change here.
 */
package io.reprise.server.backup;
