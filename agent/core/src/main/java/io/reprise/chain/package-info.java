/**
 * Chain marks and deadlines: how calls made on behalf of one request avoid multiplying retries.
 *
 * <p>Applications use {@link io.reprise.chain.Chain}, and {@link io.reprise.chain.Inbound} with
 * {@link io.reprise.chain.Marks} on a transport that has no filter. The rest is for adapters.
 */
@NullMarked
package io.reprise.chain;

import org.jspecify.annotations.NullMarked;
