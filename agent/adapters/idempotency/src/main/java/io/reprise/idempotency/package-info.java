/** The receiving side of idempotency keys: a servlet filter over the application's own database. */
@NullMarked
package io.reprise.idempotency;

import org.jspecify.annotations.NullMarked;
