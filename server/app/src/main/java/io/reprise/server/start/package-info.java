/** How the process starts: what is checked before Quarkus runs, and which clock it is given. */
@NullMarked
package io.reprise.server.start;

import org.jspecify.annotations.NullMarked;
