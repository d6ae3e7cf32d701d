/** What Spring's HTTP clients have in common. It links against both Spring 6.2 and 7. */
@NullMarked
package io.reprise.spring.http;

import org.jspecify.annotations.NullMarked;
