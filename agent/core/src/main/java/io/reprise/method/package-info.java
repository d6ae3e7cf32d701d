/** Annotated methods. {@link io.reprise.method.Retry} is for applications, and the rest for the adapters that run them. */
@NullMarked
package io.reprise.method;

import org.jspecify.annotations.NullMarked;
