package io.reprise.server.policy.exporting;

import java.util.List;

/**
 * A service's policies in another system's form.
 *
 * @param notes what that form cannot express
 */
public record Exported(String document, List<String> notes) {}
