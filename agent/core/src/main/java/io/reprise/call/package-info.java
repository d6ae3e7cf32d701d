/** For applications: what their code hands to a call, and what it is told about one. */
@NullMarked
package io.reprise.call;

import org.jspecify.annotations.NullMarked;
