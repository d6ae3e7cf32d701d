package io.reprise.server.alert;

import java.util.List;

/**
 * A change to an incident, to be stored whole or not at all.
 *
 * @param version grows with each update of the incident, so that one stored twice can be told
 * @param alerts those that are new or have changed
 * @param absorbed the incidents that have become part of this one
 * @param pages all that still await a resolution
 * @param toFire the pages to send now
 * @param toResolve the pages to send a resolution for now
 */
public record Update(
        Incident incident,
        long version,
        List<Alert> alerts,
        List<Long> absorbed,
        List<Page> pages,
        List<Page> toFire,
        List<Page> toResolve) {}
