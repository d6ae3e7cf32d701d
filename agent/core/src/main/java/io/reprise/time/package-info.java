/** For adapters and tests: clock, sleep and timers, real or virtual. */
@NullMarked
package io.reprise.time;

import org.jspecify.annotations.NullMarked;
