/** Client and server interceptors for unary calls on the application's own grpc-java. */
@NullMarked
package io.reprise.grpc;

import org.jspecify.annotations.NullMarked;
