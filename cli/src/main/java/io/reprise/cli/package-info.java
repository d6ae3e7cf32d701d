/** The command line. The server holds all knowledge of policies; this only carries requests and prints answers. */
@NullMarked
package io.reprise.cli;

import org.jspecify.annotations.NullMarked;
