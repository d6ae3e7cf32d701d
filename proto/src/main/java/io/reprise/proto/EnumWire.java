package io.reprise.proto;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Pairs a model enum with its wire enum by name. A model constant with no counterpart fails at start-up. */
final class EnumWire<M extends Enum<M>, W extends Enum<W>> {
    private final String name;
    private final Map<M, W> toWire;
    private final Map<W, M> toModel = new HashMap<>();

    EnumWire(Class<M> model, Class<W> wire, String prefix) {
        name = model.getSimpleName();
        toWire = new EnumMap<>(model);
        for (M each : model.getEnumConstants()) {
            W counterpart = Enum.valueOf(wire, prefix.concat(each.name()));
            toWire.put(each, counterpart);
            toModel.put(counterpart, each);
        }
    }

    W write(M value) {
        return Objects.requireNonNull(toWire.get(value));
    }

    /** Null for a value that is unspecified, or newer than this code. */
    @Nullable
    M readIfKnown(W value) {
        return toModel.get(value);
    }

    M read(W value) {
        M known = readIfKnown(value);
        if (known == null) {
            throw new IllegalArgumentException("This version does not know the " + name + " it was sent");
        }
        return known;
    }
}
