/** What applications see of message consumers, whatever the broker. */
@NullMarked
package io.reprise.message;

import org.jspecify.annotations.NullMarked;
