/** The server's background threads, each with a fixed job. */
@NullMarked
package io.reprise.server.loop;

import org.jspecify.annotations.NullMarked;
