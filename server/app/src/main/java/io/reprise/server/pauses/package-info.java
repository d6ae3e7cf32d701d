/** Operators' timed stops of retries, and the record of who started and ended each. */
@NullMarked
package io.reprise.server.pauses;

import org.jspecify.annotations.NullMarked;
