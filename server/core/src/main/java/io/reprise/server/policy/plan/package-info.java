/** What a change would do: to entries, to the policies in force, and to the load on each target. */
@NullMarked
package io.reprise.server.policy.plan;

import org.jspecify.annotations.NullMarked;
