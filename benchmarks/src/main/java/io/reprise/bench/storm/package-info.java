/** The storm lab: the shipped engine and brake beside their peers, over chains of services in virtual time. */
@NullMarked
package io.reprise.bench.storm;

import org.jspecify.annotations.NullMarked;
