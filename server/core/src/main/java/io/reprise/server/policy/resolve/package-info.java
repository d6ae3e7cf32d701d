/** Turns what people wrote into the policies in force, for agents and for {@code explain}. */
@NullMarked
package io.reprise.server.policy.resolve;

import org.jspecify.annotations.NullMarked;
