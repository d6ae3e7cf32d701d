/** Beans with {@link io.reprise.method.Retry} methods. */
@NullMarked
package io.reprise.spring.method;

import org.jspecify.annotations.NullMarked;
