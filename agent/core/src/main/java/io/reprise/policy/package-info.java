/** A policy, the fully resolved retry settings for a route or operation, and its built-in values. */
@NullMarked
package io.reprise.policy;

import org.jspecify.annotations.NullMarked;
