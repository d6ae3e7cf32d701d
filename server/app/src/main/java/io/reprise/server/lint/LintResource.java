package io.reprise.server.lint;

import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.api.ApiException;
import io.reprise.server.policies.Policies;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.lint.ChecklistItem;
import io.reprise.server.policy.lint.Finding;
import io.reprise.server.policy.lint.FindingCode;
import io.reprise.server.policy.lint.Severity;
import io.reprise.server.traffic.RouteId;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

/** The standing list of findings about the policies in force. */
@Path("/api/v1/lint")
@Requires(Role.VIEWER)
public class LintResource {
    private static final int LONGEST_PAGE = 10_000;

    private final Lints lints;
    private final Policies policies;
    private final Declarations declarations;

    LintResource(Lints lints, Policies policies, Declarations declarations) {
        this.lints = lints;
        this.policies = policies;
        this.declarations = declarations;
    }

    /** The most severe first. {@code service} keeps the routes that have it at either end. */
    @GET
    public FindingPage listFindings(
            @QueryParam("service") @Nullable String service,
            @QueryParam("caller") @Nullable String caller,
            @QueryParam("target") @Nullable String target,
            @QueryParam("severity") @Nullable Severity severity,
            @QueryParam("code") @Nullable FindingCode code,
            @QueryParam("offset") @DefaultValue("0") int offset,
            @QueryParam("limit") @DefaultValue("100") int limit) {
        ApiException.requireBetween("offset", offset, 0, Integer.MAX_VALUE);
        ApiException.requireBetween("limit", limit, 0, LONGEST_PAGE);
        Catalog catalog = policies.catalog();
        List<String> names =
                Stream.of(service, caller, target).filter(Objects::nonNull).toList();
        names.forEach(name -> requireKnown(catalog, name));
        List<Finding> all = names.isEmpty()
                ? lints.ofFleet(catalog)
                : lints.linter(catalog)
                        .fleet(route -> (caller == null || caller.equals(route.caller()))
                                && (target == null || target.equals(route.target()))
                                && (service == null
                                        || service.equals(route.caller())
                                        || service.equals(route.target())));
        List<Finding> kept = all.stream()
                .filter(each ->
                        (severity == null || each.severity() == severity) && (code == null || each.code() == code))
                .toList();
        return new FindingPage(
                new FindingCounts(count(all, Severity.WARNING), count(all, Severity.ADVICE), count(all, Severity.NOTE)),
                kept.size(),
                kept.stream().skip(offset).limit(limit).toList());
    }

    /** A mistyped name would otherwise get a clean bill. */
    private void requireKnown(Catalog catalog, String name) {
        if (!catalog.services().containsKey(name)
                && !declarations.knows(name)
                && !lints.hasSeen(name)
                && catalog.services().values().stream()
                        .noneMatch(each -> each.allCalls().containsKey(name))) {
            throw ApiException.notFound("No entry, route or agent names a service '" + name + "'.");
        }
    }

    private static int count(List<Finding> findings, Severity severity) {
        return (int)
                findings.stream().filter(each -> each.severity() == severity).count();
    }

    @GET
    @Path("checklist")
    public List<ChecklistItem> getChecklist(
            @QueryParam("caller") @Parameter(required = true) @Nullable String caller,
            @QueryParam("target") @Parameter(required = true) @Nullable String target) {
        return lints.linter(policies.catalog())
                .checklist(new RouteId(
                        ApiException.requireName("caller", caller), ApiException.requireName("target", target)));
    }

    /**
     * One page.
     *
     * @param counts of the routes asked about, whatever the severity and code asked for
     * @param total on all pages
     */
    public record FindingPage(FindingCounts counts, int total, List<Finding> findings) {}

    public record FindingCounts(int warnings, int advice, int notes) {}
}
