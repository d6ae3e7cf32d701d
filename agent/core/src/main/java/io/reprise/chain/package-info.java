/** Chain marks and deadlines: how calls made on behalf of one request avoid multiplying retries. */
@NullMarked
package io.reprise.chain;

import org.jspecify.annotations.NullMarked;
