/** Decides whether edits may be saved. */
@NullMarked
package io.reprise.server.policy.change;

import org.jspecify.annotations.NullMarked;
