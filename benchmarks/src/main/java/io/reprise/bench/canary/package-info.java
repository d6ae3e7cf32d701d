/** The shipped comparison of a canary's cohorts, over simulated fleets in virtual time. */
@NullMarked
package io.reprise.bench.canary;

import org.jspecify.annotations.NullMarked;
