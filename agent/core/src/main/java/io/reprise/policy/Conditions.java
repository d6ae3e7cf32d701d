package io.reprise.policy;

import static io.reprise.policy.InvalidPolicyException.require;

import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The failures that {@code retryOn} or {@code neverRetryOn} lists. Each is a network error ({@code connect},
 * {@code dns}, {@code reset}, {@code timeout}), an HTTP status ({@code 503}, {@code 5xx}), a gRPC code
 * ({@code UNAVAILABLE}) or an exception's name. {@code transient} stands for the whole built-in list.
 */
public final class Conditions {
    private static final List<String> NETWORK_ERRORS = List.of("connect", "dns", "reset", "timeout");
    public static final Set<String> GRPC_CODES = Set.of(
            "CANCELLED",
            "UNKNOWN",
            "INVALID_ARGUMENT",
            "DEADLINE_EXCEEDED",
            "NOT_FOUND",
            "ALREADY_EXISTS",
            "PERMISSION_DENIED",
            "RESOURCE_EXHAUSTED",
            "FAILED_PRECONDITION",
            "ABORTED",
            "OUT_OF_RANGE",
            "UNIMPLEMENTED",
            "INTERNAL",
            "UNAVAILABLE",
            "DATA_LOSS",
            "UNAUTHENTICATED");
    private static final Pattern STATUS = Pattern.compile("[45](\\d\\d|xx)");
    private static final Pattern EXCEPTION =
            Pattern.compile("[\\p{L}_][\\p{L}\\d_$.]*\\.\\p{Lu}[\\p{L}\\d_$]*|[\\p{L}\\d_$]*(Exception|Error)");

    public static final Conditions NONE = new Conditions(Set.of());
    public static final Conditions TRANSIENT = parse(
            "retryOn", List.of("connect", "dns", "reset", "timeout", "408", "429", "502", "503", "504", "UNAVAILABLE"));

    private final Set<String> names;
    private final Set<NetworkError> networkErrors = EnumSet.noneOf(NetworkError.class);
    private final boolean namesExceptions;

    private Conditions(Set<String> names) {
        this.names = names;
        for (NetworkError error : NetworkError.values()) {
            if (names.contains(error.word())) {
                networkErrors.add(error);
            }
        }
        boolean exceptions = false;
        for (String name : names) {
            exceptions |= !NETWORK_ERRORS.contains(name) && !isStatus(name) && !GRPC_CODES.contains(name);
        }
        namesExceptions = exceptions;
    }

    /**
     * Reads conditions as people write them.
     *
     * @param field the setting to name if one is not understood
     */
    public static Conditions parse(String field, Collection<String> written) {
        require(written.size() <= 200, field, "must not list more than 200 conditions");
        Set<String> names = new LinkedHashSet<>();
        for (String each : written) {
            if (each.strip().equalsIgnoreCase("transient")) {
                names.addAll(TRANSIENT.names);
            } else {
                names.add(canonical(field, each.strip()));
            }
        }
        return new Conditions(names);
    }

    private static String canonical(String field, String name) {
        require(name.length() <= 200, field, "a condition must not be longer than 200 characters");
        String lower = name.toLowerCase(Locale.ROOT);
        if (NETWORK_ERRORS.contains(lower) || isStatus(lower)) {
            return lower;
        }
        String upper = name.toUpperCase(Locale.ROOT).replace('-', '_');
        if (GRPC_CODES.contains(upper)) {
            return upper;
        }
        require(
                EXCEPTION.matcher(name).matches(),
                field,
                "'" + name + "' is not transient, connect, dns, reset, timeout, an HTTP status from 400 to 599, 4xx,"
                        + " 5xx, a gRPC code or the name of an exception");
        return name;
    }

    private static boolean isStatus(String name) {
        return name.length() == 3 && STATUS.matcher(name).matches();
    }

    /** The conditions in their canonical spelling, in the order written. */
    public List<String> names() {
        return List.copyOf(names);
    }

    public boolean lists(NetworkError error) {
        return networkErrors.contains(error);
    }

    /** Whether an HTTP status such as {@code 503}, or a gRPC code such as {@code UNAVAILABLE}, is listed. */
    public boolean listsStatus(String status) {
        return names.contains(status) || (status.length() == 3 && names.contains(status.charAt(0) + "xx"));
    }

    /** Whether it is worth asking for an exception's type. */
    public boolean namesExceptions() {
        return namesExceptions;
    }

    /** Whether this type or a superclass is listed, by its full or simple name. */
    public boolean lists(Class<? extends Throwable> type) {
        for (Class<?> each = type; each != null; each = each.getSuperclass()) {
            String name = each.getName();
            if (names.contains(name)
                    || names.contains(name.replace('$', '.'))
                    || names.contains(each.getSimpleName())) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Conditions that && names.equals(that.names);
    }

    @Override
    public int hashCode() {
        return names.hashCode();
    }

    @Override
    public String toString() {
        return names.toString();
    }
}
