/** Serves what Quarkus's own handler of the web UI's files cannot. */
@NullMarked
package io.reprise.server.web;

import org.jspecify.annotations.NullMarked;
