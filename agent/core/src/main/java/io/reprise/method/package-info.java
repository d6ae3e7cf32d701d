/** Methods annotated with {@link io.reprise.method.Retry}, and what a framework needs to run them. */
@NullMarked
package io.reprise.method;

import org.jspecify.annotations.NullMarked;
