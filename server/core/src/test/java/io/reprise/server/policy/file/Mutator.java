package io.reprise.server.policy.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;

/** Damages a text file as slips, bad merges and broken transfers do. The same seed does the same damage. */
public final class Mutator {
    private static final String MARKS = " \n\r\t:-{}[],&*!|>'\"#%@<?\\/=$0.~\u0000é\u00a0\u2028";
    private static final List<String> ODD_VALUES = List.of(
            "",
            "null",
            "-1",
            "0",
            "1.5",
            "1e99",
            "1e999999999",
            "99999999999999999999",
            "NaN",
            ".inf",
            "0x10",
            "true",
            "[]",
            "{}",
            "[[1]]",
            "[null]",
            "{a: 1}",
            "{\"a\": 1}",
            "\"\"",
            "*a",
            "&a",
            "<<",
            "!!binary",
            "!x",
            "---",
            "-5s",
            "9999999999999d",
            "0.0000000001s",
            "P1Y",
            "PT",
            "200%",
            "${x}",
            "\"\\ud800\"",
            "\"\\u0000\"",
            "2030-02-30",
            "😀",
            "x".repeat(300));
    private static final Pattern WORD = Pattern.compile("\"[^\"\\n]*\"|[\\w.%-]+");
    private static final Pattern INTERNALS = Pattern.compile(
            "java\\.(lang|util|math|time)\\.|com\\.fasterxml|org\\.yaml|Feature|For input string|REDACTED|`[A-Z]|^null$");

    private final Random random;

    public Mutator(long seed) {
        random = new Random(seed);
    }

    /** Fails if a refusal says nothing, or speaks of the reader's insides. */
    public static void assertClear(String cause) {
        assertThat(cause).hasSizeBetween(8, 2000).doesNotContainPattern(INTERNALS);
    }

    /** A copy of UTF-8 text with one to three faults. */
    public byte[] damage(byte[] original) {
        String text = new String(original, UTF_8);
        for (int faults = 1 + random.nextInt(3); faults > 0 && !text.isEmpty(); faults--) {
            text = switch (random.nextInt(10)) {
                case 0, 1, 2 -> mistype(text);
                case 3, 4 -> moveLine(text);
                case 5 -> text.substring(0, random.nextInt(text.length()));
                default -> replaceWord(text);
            };
        }
        byte[] bytes = text.getBytes(UTF_8);
        if (bytes.length > 0 && random.nextInt(20) == 0) {
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
        }
        return bytes;
    }

    private String mistype(String text) {
        int at = random.nextInt(text.length());
        return new StringBuilder(text)
                .replace(at, at + random.nextInt(3), String.valueOf(MARKS.charAt(random.nextInt(MARKS.length()))))
                .toString();
    }

    private String moveLine(String text) {
        List<String> lines = new ArrayList<>(text.lines().toList());
        int at = random.nextInt(lines.size());
        switch (random.nextInt(5)) {
            case 0 -> lines.remove(at);
            case 1 -> lines.add(at, lines.get(at));
            case 2 -> Collections.swap(lines, at, random.nextInt(lines.size()));
            case 3 -> lines.set(at, "  " + lines.get(at));
            default -> lines.set(at, lines.get(at).replaceFirst("^ {1,2}", ""));
        }
        return String.join("\n", lines);
    }

    /** Mostly keeps the syntax whole, so that the damage reaches what reads the values. */
    private String replaceWord(String text) {
        var words = WORD.matcher(text).results().toList();
        if (words.isEmpty()) {
            return text;
        }
        var word = pick(words);
        String other = random.nextInt(3) == 0 ? pick(words).group() : pick(ODD_VALUES);
        return text.substring(0, word.start()) + other + text.substring(word.end());
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
