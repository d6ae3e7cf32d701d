/** The one retry decision: policy, state and failure in; a wait or a reason to stop out. */
@NullMarked
package io.reprise.decision;

import org.jspecify.annotations.NullMarked;
