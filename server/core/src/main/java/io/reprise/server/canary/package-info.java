/** Which agents try a change, and whether they do worse than the rest. Start reading at {@link Comparison}. */
package io.reprise.server.canary;
