/** The database, which is embedded H2 or PostgreSQL: how it is reached, and what happens while it cannot be. */
package io.reprise.server.storage;
