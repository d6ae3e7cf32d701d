/** OpenFeign. */
@NullMarked
package io.reprise.spring.feign;

import org.jspecify.annotations.NullMarked;
