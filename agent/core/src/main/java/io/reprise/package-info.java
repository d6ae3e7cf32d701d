/**
 * The agent's API. Start at {@link io.reprise.Reprise}.
 *
 * <p>Applications need this package, and at times {@link io.reprise.call}, {@link io.reprise.policy} and
 * {@link io.reprise.message}. Every other package says who it is for: applications, adapters or Reprise itself.
 */
@NullMarked
package io.reprise;

import org.jspecify.annotations.NullMarked;
