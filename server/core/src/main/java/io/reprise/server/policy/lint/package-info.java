/** Finds what is legal but unwise in policies, from what is written and from what agents have reported. */
@NullMarked
package io.reprise.server.policy.lint;

import org.jspecify.annotations.NullMarked;
