/** Turns the retry settings of Resilience4j, gRPC, Istio and Envoy into a policy file, and says what changes. */
@NullMarked
package io.reprise.server.policy.importing;

import org.jspecify.annotations.NullMarked;
