/** The brake: what the whole fleet's attempts say about retrying a target, and the leases that tell agents so. */
@NullMarked
package io.reprise.server.brake;

import org.jspecify.annotations.NullMarked;
