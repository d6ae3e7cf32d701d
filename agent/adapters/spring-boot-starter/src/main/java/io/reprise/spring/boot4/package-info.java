/** What is particular to Boot 4. */
@NullMarked
package io.reprise.spring.boot4;

import org.jspecify.annotations.NullMarked;
