/** The one reader of YAML and JSON: bytes in, and out a tree that knows its lines, within limits on size and depth. */
@NullMarked
package io.reprise.server.policy.file.tree;

import org.jspecify.annotations.NullMarked;
