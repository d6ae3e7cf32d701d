package io.reprise.server.access;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import io.reprise.snapshot.Names;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the provider says of a user. */
record SsoUser(Map<String, Object> claims, SsoSettings settings) {
    String subject() {
        return String.valueOf(claims.get("sub"));
    }

    /** The author of their changes. */
    String name() {
        return chosenName().orElseGet(() -> Ascii.truncate(subject(), Names.LONGEST, "..."));
    }

    List<String> groups() {
        Object groups = claim(settings.groupsClaim());
        if (groups instanceof List<?> several) {
            return several.stream().map(String::valueOf).toList();
        }
        return groups instanceof String one ? List.of(one) : List.of();
    }

    boolean isComplete() {
        return chosenName().isPresent() && claim(settings.groupsClaim()) != null;
    }

    private Optional<String> chosenName() {
        return settings.nameClaims().stream()
                .map(name -> claim(name) instanceof String text ? text.strip() : "")
                .filter(name -> Names.problem(name) == null)
                .findFirst();
    }

    /** A name with dots is a claim's own, as a URL is, or else a path such as {@code realm_access.roles}. */
    private @Nullable Object claim(String name) {
        if (claims.containsKey(name)) {
            return claims.get(name);
        }
        Object value = claims;
        for (String step : Splitter.on('.').split(name)) {
            value = value instanceof Map<?, ?> object ? object.get(step) : null;
        }
        return value;
    }
}
