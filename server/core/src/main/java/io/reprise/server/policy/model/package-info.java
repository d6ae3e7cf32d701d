/**
 * Entries as people write them. The records mirror the policy file key for key: the reader, the export, the database
 * and the REST API all take their shape from here. Null means "not written".
 */
@NullMarked
package io.reprise.server.policy.model;

import org.jspecify.annotations.NullMarked;
