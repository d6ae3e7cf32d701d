package io.reprise.server.policy.importing;

import java.util.List;

/**
 * What a file cannot say for itself.
 *
 * @param service the caller whose settings it holds
 * @param map pairs written {@code NAME=TARGET}, where the name is one in the file, or {@code *} for all others
 * @param profiles the active Spring profiles; if empty, those that the file activates
 */
public record ImportOptions(String service, List<String> map, List<String> profiles) {}
