/** For adapters: what HTTP means for retries, whatever the library. */
@NullMarked
package io.reprise.http;

import org.jspecify.annotations.NullMarked;
