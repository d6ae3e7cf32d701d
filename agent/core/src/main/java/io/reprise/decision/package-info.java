/**
 * The one retry decision: policy, state and failure in; a wait or a reason to stop out.
 *
 * <p>Applications meet only {@link io.reprise.decision.Reason}. Adapters make a {@link io.reprise.decision.Failure},
 * with the help of {@link io.reprise.decision.Throwables}. The rest is for Reprise itself.
 */
@NullMarked
package io.reprise.decision;

import org.jspecify.annotations.NullMarked;
