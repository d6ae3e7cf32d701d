package io.reprise.server.policy.importing;

import java.util.List;

/**
 * The outcome of an import. Nothing has been saved.
 *
 * @param document a policy file: the routes that the rules touch, each with the rules laid over what it already had
 * @param notes what concerns the file as a whole
 */
public record Imported(String document, List<ImportedRule> rules, List<String> notes) {}
