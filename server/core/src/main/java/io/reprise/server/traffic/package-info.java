/** The last minutes of what agents report, by route, operation and second. */
package io.reprise.server.traffic;
