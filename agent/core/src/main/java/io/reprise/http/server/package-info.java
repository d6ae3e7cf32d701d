/** For applications: the inbound filter for the JDK's HTTP server. */
@NullMarked
package io.reprise.http.server;

import org.jspecify.annotations.NullMarked;
