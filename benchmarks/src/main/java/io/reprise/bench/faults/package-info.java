/** Breaks the packaged server, its database, its disk, its clock and its network, under load from real agents. */
package io.reprise.bench.faults;
