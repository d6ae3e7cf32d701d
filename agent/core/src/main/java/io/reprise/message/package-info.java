/** For applications: what they hand to a message consumer, whatever the broker. */
@NullMarked
package io.reprise.message;

import org.jspecify.annotations.NullMarked;
