/**
 * Runs calls under their policies. Nothing here is for applications.
 *
 * <p>An adapter runs a call on a {@link io.reprise.engine.Lane} with a {@link io.reprise.engine.Judge} of its own, or
 * hands a {@link io.reprise.engine.Message} to an {@link io.reprise.engine.Inbox}. The settings, the local policies and
 * the {@link io.reprise.engine.Link} are for Reprise itself.
 */
@NullMarked
package io.reprise.engine;

import org.jspecify.annotations.NullMarked;
