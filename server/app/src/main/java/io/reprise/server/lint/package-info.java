/** Findings about policies, for plans and as a standing list, and the schema that editors check files with. */
@NullMarked
package io.reprise.server.lint;

import org.jspecify.annotations.NullMarked;
