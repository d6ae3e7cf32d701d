/** Calls over blocking HTTP transports: their time limits, and their hidden retries. */
@NullMarked
package io.reprise.spring.blocking;

import org.jspecify.annotations.NullMarked;
