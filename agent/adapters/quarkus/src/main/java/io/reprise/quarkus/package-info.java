/** The adapter for Quarkus. */
@NullMarked
package io.reprise.quarkus;

import org.jspecify.annotations.NullMarked;
