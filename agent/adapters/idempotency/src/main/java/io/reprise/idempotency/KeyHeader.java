package io.reprise.idempotency;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads {@code Idempotency-Key}, quoted as the IETF draft has it or bare as most clients send it. */
final class KeyHeader {
    private static final int LONGEST = 255;
    private static final Pattern PRINTABLE = Pattern.compile("[ -~]*");
    private static final Pattern QUOTED = Pattern.compile("\"(?:[^\"\\\\]|\\\\[\"\\\\])*+\"");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");

    private KeyHeader() {}

    static @Nullable String read(HttpServletRequest request) throws Refusal {
        String key = null;
        for (String value : Collections.list(request.getHeaders("Idempotency-Key"))) {
            String next = parse(value.strip());
            if (key != null && !key.equals(next)) {
                throw invalid("is given twice, with different values");
            }
            key = next;
        }
        return key;
    }

    private static String parse(String value) throws Refusal {
        if (!PRINTABLE.matcher(value).matches()) {
            throw invalid("must be printable ASCII");
        }
        String key = value;
        if (value.startsWith("\"")) {
            if (!QUOTED.matcher(value).matches()) {
                throw invalid("begins with a quote, but is not one quoted string");
            }
            key = ESCAPE.matcher(value.substring(1, value.length() - 1)).replaceAll("$1");
        }
        if (key.isBlank() || key.length() > LONGEST) {
            throw invalid("must have 1 to " + LONGEST + " characters");
        }
        return key;
    }

    private static Refusal invalid(String cause) {
        return new Refusal(400, "key-invalid", "Idempotency-Key " + cause + ".");
    }
}
