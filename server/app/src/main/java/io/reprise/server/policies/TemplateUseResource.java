package io.reprise.server.policies;

import static java.util.stream.Collectors.groupingBy;

import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.api.ApiException;
import io.reprise.server.policy.change.TemplateUse;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Who names each template. */
@Path("/api/v1/template-uses")
@Requires(Role.VIEWER)
public class TemplateUseResource {
    private static final int LONGEST_PAGE = 10_000;

    private final Policies policies;

    TemplateUseResource(Policies policies) {
        this.policies = policies;
    }

    /** A template that nothing names is left out. */
    @GET
    public List<TemplateUses> listTemplateUses(
            @QueryParam("template") @Nullable String template,
            @QueryParam("offset") @DefaultValue("0") int offset,
            @QueryParam("limit") @DefaultValue("100") int limit) {
        ApiException.requireBetween("offset", offset, 0, Integer.MAX_VALUE);
        ApiException.requireBetween("limit", limit, 0, LONGEST_PAGE);
        return TemplateUse.all(policies.catalog())
                .filter(use -> template == null || template.equals(use.template()))
                .sorted(Comparator.comparing(TemplateUse::entry))
                .collect(groupingBy(TemplateUse::template))
                .entrySet()
                .stream()
                .map(each -> new TemplateUses(
                        each.getKey(),
                        each.getValue().size(),
                        each.getValue().stream().skip(offset).limit(limit).toList()))
                .sorted(Comparator.comparing(TemplateUses::template))
                .toList();
    }

    /** One page of a template's {@code total} uses. */
    public record TemplateUses(String template, int total, List<TemplateUse> uses) {}
}
