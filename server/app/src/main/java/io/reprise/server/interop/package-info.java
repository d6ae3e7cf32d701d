/** Import from, and export to, other systems that retry. */
@NullMarked
package io.reprise.server.interop;

import org.jspecify.annotations.NullMarked;
