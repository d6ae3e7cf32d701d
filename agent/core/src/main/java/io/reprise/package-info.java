/** The agent's API. Start at {@link io.reprise.Reprise}. */
@NullMarked
package io.reprise;

import org.jspecify.annotations.NullMarked;
