/** What the server tells an agent: its service's resolved policies, and the brake's leases. */
package io.reprise.snapshot;
