/** For Reprise itself: the wrapper for the JDK's HTTP client, which applications get from {@code wrap}. */
@NullMarked
package io.reprise.http.client;

import org.jspecify.annotations.NullMarked;
