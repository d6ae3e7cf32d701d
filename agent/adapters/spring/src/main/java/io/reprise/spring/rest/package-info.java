/** RestClient and RestTemplate. */
@NullMarked
package io.reprise.spring.rest;

import org.jspecify.annotations.NullMarked;
