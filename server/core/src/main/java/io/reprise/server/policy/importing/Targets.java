package io.reprise.server.policy.importing;

import static java.util.Objects.requireNonNullElse;

import io.reprise.server.policy.Directory;
import io.reprise.server.policy.Hints;
import io.reprise.server.policy.file.tree.UnreadableException;
import io.reprise.snapshot.Names;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the names in a file their targets: as the user maps them, or else as the catalog knows them. */
final class Targets {
    private static final String ALL_OTHERS = "*";

    private final Directory directory;
    private final Map<String, String> mapped = new LinkedHashMap<>();
    private final Set<String> asked = new LinkedHashSet<>();

    Targets(List<String> pairs, Directory directory) {
        this.directory = directory;
        for (String pair : pairs) {
            String[] sides = pair.split("=", 2);
            if (sides.length < 2 || sides[0].isBlank()) {
                throw refuse("'" + pair + "' must be written NAME=TARGET");
            }
            String name = sides[0].strip();
            String target = sides[1].strip();
            String problem = Names.problem(target);
            if (problem != null) {
                throw refuse("the target of " + name + " " + problem);
            }
            String earlier = mapped.put(name, target);
            if (earlier != null && !earlier.equals(target)) {
                throw refuse(name + " is mapped to both " + earlier + " and " + target);
            }
        }
    }

    /** The target that the first mapped one of these names has, if any is mapped. */
    @Nullable
    String mapped(String... names) {
        asked.addAll(List.of(names));
        return Stream.concat(Arrays.stream(names), Stream.of(ALL_OTHERS))
                .map(mapped::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** The target that an agent would take a host for, unless the host or one of its other names is mapped. */
    String ofHost(String host, String... otherNames) {
        String target =
                mapped(Stream.concat(Arrays.stream(otherNames), Stream.of(host)).toArray(String[]::new));
        return target != null ? target : requireNonNullElse(directory.ownerOf(host.toLowerCase(Locale.ROOT)), host);
    }

    /** The mapped names that nothing has asked for yet. */
    List<String> unused() {
        return mapped.keySet().stream()
                .filter(name -> !name.equals(ALL_OTHERS) && !asked.contains(name))
                .toList();
    }

    void requireAllUsed() {
        List<String> unused = unused();
        if (!unused.isEmpty()) {
            throw refuse("the file has no '" + unused.get(0) + "'; " + Hints.choose(unused.get(0), asked, "names"));
        }
    }

    private static UnreadableException refuse(String cause) {
        return new UnreadableException("map", null, cause);
    }
}
