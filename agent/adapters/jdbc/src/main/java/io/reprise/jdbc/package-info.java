/** JDBC: statements are counted and never retried, and whole transactions are repeated after a conflict. */
@NullMarked
package io.reprise.jdbc;

import org.jspecify.annotations.NullMarked;
