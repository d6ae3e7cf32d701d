/** For applications and adapters: the fully resolved retry settings for a route or operation, and their built-in values. */
@NullMarked
package io.reprise.policy;

import org.jspecify.annotations.NullMarked;
