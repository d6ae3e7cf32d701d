/** The wrapper for the JDK's HTTP client. */
@NullMarked
package io.reprise.http.client;

import org.jspecify.annotations.NullMarked;
