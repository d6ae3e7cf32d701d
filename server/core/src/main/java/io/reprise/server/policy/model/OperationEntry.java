package io.reprise.server.policy.model;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.reprise.snapshot.Match;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a caller writes about one operation of a route. */
public record OperationEntry(
        @Nullable Match match, @JsonUnwrapped Settings settings) {
    public OperationEntry {
        if (match != null && match.method() != null) {
            match = new Match(match.method().toUpperCase(Locale.ROOT), match.path());
        }
        match = Canonical.unless(new Match(null, null), match);
    }
}
