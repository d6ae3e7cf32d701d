/** Reads and writes entries as YAML or JSON, for policy files, REST bodies and the database alike. */
@NullMarked
package io.reprise.server.policy.file;

import org.jspecify.annotations.NullMarked;
