package io.reprise.server.access;

import com.google.common.base.Splitter;
import io.reprise.server.BadSettingException;
import io.reprise.snapshot.Names;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which of the provider's groups have which role. */
record GroupRoles(List<Rule> rules) {
    static final String VARIABLE = "REPRISE_OIDC_ROLES";
    private static final String EVERYONE = "*";

    /** A group may hold commas and equals signs, as an LDAP name does. */
    private static final Pattern RULE = Pattern.compile("(?i)(.+?)\\s*=\\s*(admin|viewer|editor(?:\\s*:(.*))?)");

    /** Reads such as {@code sre=admin; team-a=editor:orders,carts; *=viewer}. */
    static GroupRoles parse(String written) {
        return new GroupRoles(Splitter.onPattern("[;\\n]")
                .trimResults()
                .omitEmptyStrings()
                .splitToStream(written)
                .map(GroupRoles::rule)
                .toList());
    }

    private static Rule rule(String written) {
        Matcher rule = RULE.matcher(written);
        // A comma in place of a semicolon would otherwise read as one odd group or service.
        if (!rule.matches()
                || written.matches("(?i).*=\\s*(admin|viewer|editor)\\s*[,:\\s].*=\\s*(admin|viewer|editor)\\b.*")) {
            throw misread(written);
        }
        if (rule.group(3) == null) {
            return new Rule(rule.group(1), new Grant(Role.valueOf(rule.group(2).toUpperCase(Locale.ROOT)), null));
        }
        List<String> services = Splitter.on(',').trimResults().splitToList(rule.group(3));
        if (services.stream().anyMatch(service -> Names.problem(service) != null)) {
            throw misread(written);
        }
        return new Rule(rule.group(1), new Grant(Role.EDITOR, services));
    }

    private static BadSettingException misread(String rule) {
        return new BadSettingException(VARIABLE + " cannot be read at '" + rule + "'. Write GROUP=admin, GROUP=editor,"
                + " GROUP=editor:SERVICE,SERVICE or GROUP=viewer, with semicolons between them.");
    }

    /** The most that any of the groups allows. Editors of named services get all the services of all their groups. */
    Optional<Grant> of(Collection<String> groups) {
        return rules.stream()
                .filter(rule -> rule.group().equals(EVERYONE) || groups.contains(rule.group()))
                .map(Rule::grant)
                .reduce(Grant::plus);
    }

    record Rule(String group, Grant grant) {}

    /** An editor with {@code services} may change only those. */
    record Grant(Role role, @Nullable List<String> services) {
        Grant plus(Grant other) {
            if (role != other.role) {
                return role.includes(other.role) ? this : other;
            }
            List<String> more = other.services;
            if (services == null || more == null) {
                return new Grant(role, null);
            }
            return new Grant(
                    role,
                    Stream.concat(services.stream(), more.stream())
                            .distinct()
                            .sorted()
                            .toList());
        }
    }
}
