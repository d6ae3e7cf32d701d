/** A small shop of real services with real agents. Start reading at {@link io.reprise.demo.Shop}. */
@NullMarked
package io.reprise.demo;

import org.jspecify.annotations.NullMarked;
