/** WebClient, WebFlux and Mono. */
@NullMarked
package io.reprise.spring.reactive;

import org.jspecify.annotations.NullMarked;
