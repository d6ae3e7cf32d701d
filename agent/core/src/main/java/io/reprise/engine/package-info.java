/** Runs calls under their policies. Its public types are for adapters and links, not applications. */
@NullMarked
package io.reprise.engine;

import org.jspecify.annotations.NullMarked;
