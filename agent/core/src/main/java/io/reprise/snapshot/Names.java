package io.reprise.snapshot;

import org.jspecify.annotations.Nullable;

/** The one rule for the names of services, operations and other entries, shared by agent and server. */
public final class Names {
    public static final int LONGEST = 200;

    private Names() {}

    /** Says what is wrong with a name, or returns null if nothing is. */
    public static @Nullable String problem(String name) {
        if (name.isBlank()) {
            return "must not be empty";
        }
        if (name.length() > LONGEST) {
            return "must not be longer than " + LONGEST + " characters";
        }
        if (!name.equals(name.strip())) {
            return "must not begin or end with a space";
        }
        // Names are path segments in the REST API, where clients would resolve these away.
        if (name.equals(".") || name.equals("..")) {
            return "must not be '.' or '..'";
        }
        for (int i = 0; i < name.length(); i++) {
            if (Character.isISOControl(name.charAt(i))) {
                return "must not contain control characters";
            }
        }
        return null;
    }

    /** Returns the name, or throws an {@link IllegalArgumentException} that says what {@code kind} of name is wrong. */
    public static String require(String kind, String name) {
        String problem = problem(name);
        if (problem != null) {
            throw new IllegalArgumentException("The " + kind + " name " + problem);
        }
        return name;
    }
}
