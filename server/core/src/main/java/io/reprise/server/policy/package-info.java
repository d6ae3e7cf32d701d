/** The catalog of everything people have written about retries, at one revision. */
@NullMarked
package io.reprise.server.policy;

import org.jspecify.annotations.NullMarked;
