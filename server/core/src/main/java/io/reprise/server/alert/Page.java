package io.reprise.server.alert;

import java.util.List;

/**
 * What a receiver was told. Receivers know an alert by its labels, so the resolution must name the same ones, even if
 * the incident has since grown or joined another.
 *
 * @param alerts at least one, the most telling first
 * @param omitted how many more were open
 */
public record Page(String receiver, long incident, String failing, List<Alert> alerts, int omitted) {}
