/** Stores the catalog as revisions, and serves it over REST. */
@NullMarked
package io.reprise.server.policies;

import org.jspecify.annotations.NullMarked;
