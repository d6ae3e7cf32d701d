/** An agent for applications' own tests. */
@NullMarked
package io.reprise.testing;

import org.jspecify.annotations.NullMarked;
