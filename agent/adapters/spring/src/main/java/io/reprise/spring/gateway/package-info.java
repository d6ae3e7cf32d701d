/** Spring Cloud Gateway on WebFlux. */
@NullMarked
package io.reprise.spring.gateway;

import org.jspecify.annotations.NullMarked;
