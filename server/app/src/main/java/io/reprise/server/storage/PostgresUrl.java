package io.reprise.server.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A URL as JDBC or as psql writes it. It is taken apart here because the driver logs a URL that it cannot read,
 * password and all.
 *
 * @param jdbc only the hosts and the database
 */
record PostgresUrl(String jdbc, Map<String, String> parameters) {
    private static final String HOST = "(?:[\\w.-]+|\\[[0-9a-fA-F:]+])(?::\\d{1,5})?";
    private static final Pattern URL = Pattern.compile("(?:jdbc:)?postgres(?:ql)?://"
            + "(?:(?<user>[^:@/?]*)(?::(?<password>[^/?]*))?@)?"
            + "(?<hosts>" + HOST + "(?:," + HOST + ")*)/(?<database>[^/?@;&=\\s]+)(?:\\?(?<query>.*))?");
    private static final Pattern PORT = Pattern.compile(":(\\d+)(?=,|$)");

    static PostgresUrl parse(String text) {
        Matcher url = URL.matcher(text);
        if (!url.matches()) {
            throw new IllegalArgumentException("REPRISE_DB_URL must look like jdbc:postgresql://HOST:5432/DATABASE.");
        }
        if (PORT.matcher(url.group("hosts"))
                .results()
                .mapToInt(port -> Integer.parseInt(port.group(1)))
                .anyMatch(port -> port < 1 || port > 65_535)) {
            throw new IllegalArgumentException("the port in REPRISE_DB_URL must be from 1 to 65535.");
        }
        Map<String, String> parameters = new HashMap<>();
        for (String name : new String[] {"user", "password"}) {
            if (url.group(name) != null) {
                // Only in a query does a plus stand for a space.
                parameters.put(name, decode(url.group(name).replace("+", "%2B")));
            }
        }
        for (String pair : Splitter.on('&').omitEmptyStrings().split(Objects.toString(url.group("query"), ""))) {
            String[] sides = pair.split("=", 2);
            parameters.put(sides[0], sides.length == 2 ? decode(sides[1]) : "");
        }
        // The driver decodes the name itself, and must find nothing wrong with it.
        decode(url.group("database"));
        return new PostgresUrl("jdbc:postgresql://" + url.group("hosts") + "/" + url.group("database"), parameters);
    }

    @SuppressWarnings("UnusedException") // Its message quotes the text, which may be a password.
    private static String decode(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("a percent sign in REPRISE_DB_URL must be written %25.");
        }
    }

    @Override
    public String toString() {
        return jdbc;
    }
}
