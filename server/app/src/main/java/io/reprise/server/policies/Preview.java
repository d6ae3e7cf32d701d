package io.reprise.server.policies;

import io.reprise.server.api.FieldError;
import io.reprise.server.policy.change.SectionPreview;
import java.util.List;
import java.util.Map;

/**
 * A dry run of a service's entry, a template or a layer.
 *
 * @param errors what saving it would be refused for
 * @param sections by the path that the errors of the section's fields begin with; a template's is empty
 */
public record Preview(List<FieldError> errors, Map<String, SectionPreview> sections) {}
