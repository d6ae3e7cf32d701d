package io.reprise.server.policy.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.server.policy.Edit;
import io.reprise.server.policy.Fleet;
import io.reprise.server.policy.Refusal;
import io.reprise.server.policy.file.tree.Node;
import io.reprise.server.policy.file.tree.Parser;
import io.reprise.server.policy.model.Durations;
import io.reprise.server.policy.model.ServiceEntry;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DocumentTest {
    private static final String CLEAN = """
            services:
              bücher:
                layer: gateway
                calls:
                  no: {retries: 1, retryWindow: 2s, retryOn: [503]}
            """;

    private static List<Edit> edits(byte[] text) {
        Document document = Document.ofFile(text);
        assertThat(document.refusals()).isEmpty();
        return document.edits();
    }

    private static List<Edit> edits(String text) {
        return edits(text.getBytes(UTF_8));
    }

    private static List<String> refusals(String text) {
        return Fleet.texts(Fleet.read(text).refusals());
    }

    @Test
    void aFileReadsTheSameHoweverItWasSaved() {
        List<Edit> clean = edits(CLEAN);
        assertThat(((ServiceEntry) clean.get(0).entry())
                        .routeTo("no")
                        .settings()
                        .retries())
                .isEqualTo(1);

        assertThat(
                        List.of(
                                "\ufeff" + CLEAN.replace("\n", "\r\n"),
                                "# shop\n---\n" + CLEAN + "---\n",
                                "$schema: policy.schema.json\n" + CLEAN,
                                CLEAN.replace("gateway", "GATEWAY")
                                        .replace("2s", "PT2S")
                                        .replace("1,", "'1',")
                                        .replace("[503]", "503"),
                                CLEAN.replace("{retries", "{mode: , backoff: null, retries"),
                                "x-quick: &quick {retries: 9, retryWindow: 2s}\n"
                                        + CLEAN.replace("retryWindow: 2s", "<<: *quick"),
                                "{\n\t\"services\": {\"b\\u00fccher\": {\"layer\": \"gateway\", // the edge\n"
                                        + "\t\"calls\": {\"no\": {\"retries\": 1.0, \"retryWindow\": \"2s\", \"retryOn\": [503],}}}}}"))
                .allSatisfy(text -> assertThat(edits(text)).isEqualTo(clean));
        assertThat(edits(("\ufeff" + CLEAN).getBytes(StandardCharsets.UTF_16LE)))
                .isEqualTo(clean);
    }

    @Test
    void bytesInAnotherEncodingAreRefusedAndNeverGuessedAt() {
        assertThat(Document.ofFile(CLEAN.getBytes(StandardCharsets.ISO_8859_1)).refusals())
                .singleElement()
                .extracting(Refusal::cause)
                .asString()
                .contains("save it as UTF-8");
    }

    @ParameterizedTest
    @CsvSource({
        "200ms,200",
        "0.2s,200",
        ".5S,500",
        "PT2S,2000",
        "pt0.25s,250",
        "1m30s,90000",
        "2 seconds,2000",
        "1 min,60000",
        "P1D,86400000",
        "0,0"
    })
    void durationsAreReadAsPeopleWriteThem(String text, long millis) {
        assertThat(Durations.parse(text)).hasMillis(millis);
        assertThat(Durations.parse(Durations.format(Duration.ofMillis(millis)))).hasMillis(millis);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            retires: 1                 | retires        | did you mean retries?
            maxAttempts: 3             | maxAttempts    | did you mean retries? It counts the attempts after the first
            waitDuration: 1s           | waitDuration   | write it as base, indented under backoff
            backoff.jitter: none       | backoff.jitter | write it as jitter, indented under backoff
            ignore-exceptions: []      | ignore-exceptions | did you mean neverRetryOn?
            backoff: !include {}       | backoff        | tags are not supported
            template: !!binary cmVhZA== | template      | tags are not supported
            retry_window: 1s           | retry_window   | did you mean retryWindow?
            colour: red                | colour         | the keys here are template, retries
            backoff: {base:1s}         | backoff.base:1s | put a space after the colon
            mode: observe              | mode           | already written on line 3
            retryWindow: 200           | retryWindow    | needs a unit: write 200ms or 200s
            retryWindow: 0.5ms         | retryWindow    | whole number of milliseconds
            retryWindow: PT0.0001S     | retryWindow    | whole number of milliseconds
            retryWindow: -1s           | retryWindow    | such as 200ms
            retryWindow: 1,5s          | retryWindow    | such as 200ms
            retries: 1.5               | retries        | whole number
            retries: [1]               | retries        | single value
            backoff: 1s                | backoff        | must be a mapping
            backoff: {spread: .nan}    | backoff.spread | must be a number
            backoff: {jitter: true}    | backoff.jitter | one of full, equal
            retryOn: [200]             | retryOn        | '200' is not
            retryOn: [503, ~]          | retryOn        | none of them empty
            template: !env NAME        | template       | tags are not supported
            template: “read”           | template       | curly quote
            template: *read            | template       | no anchor
            """)
    void aSlipIsRefusedWithItsLineFieldAndFix(String line, String field, String fix) {
        assertThat(refusals("templates:\n  t:\n    mode: enforce\n    " + line + "\n"))
                .singleElement()
                .asString()
                .startsWith("4 templates.t." + field + ": ")
                .contains(fix);
    }

    @Test
    void everySlipIsListedAtOnceInTheOrderOfTheText() {
        assertThat(
                        refusals(
                                "service: {}\nservices:\n  a:\n    retries: 1\nwaivers:\n  w: {caller: a, target: b, retries: 1, expires: 2031-01-01T10:00}\n"))
                .satisfiesExactly(
                        first -> assertThat(first).contains("1 service:", "did you mean services?"),
                        second -> assertThat(second).contains("4 services.a.retries:", "put it under defaults"),
                        third -> assertThat(third).isEqualTo("6 waivers.w.reason: is required"),
                        fourth -> assertThat(fourth).contains("6 waivers.w.expires:", "with its zone"));
    }

    @Test
    void brokenSyntaxNamesItsLineWithoutQuotingASecret() {
        assertThat(refusals("receivers:\n  r:\n    secret: hunter2: x\n"))
                .singleElement()
                .asString()
                .startsWith("3 ")
                .doesNotContain("hunter2");
        assertThat(refusals("{\"receivers\":\n{\"r\": {\"secret\": hunter2}}}"))
                .singleElement()
                .asString()
                .startsWith("2 ")
                .doesNotContain("hunter2");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            ignoreLeadingAndTrailingWhitespace = false,
            value = {"\ta: {}|has a tab", "  a: @b|must be in quotes", "  a: \"\\u|broken escape"})
    void commonSlipsOfSyntaxAreNamed(String line, String cause) {
        assertThat(refusals("services:\n" + line))
                .singleElement()
                .asString()
                .startsWith("2 ")
                .contains(cause);
    }

    @Test
    void syntaxBrokenByANonBreakingSpaceSaysSo() {
        assertThat(refusals("services:\u00a0\n  a: {}\n"))
                .singleElement()
                .asString()
                .contains("non-breaking");
    }

    @Test
    void anEmptyTextOrASecondDocumentIsRefused() {
        assertThat(refusals("# nothing\n")).singleElement().asString().contains("empty");
        assertThat(refusals(CLEAN + "---\n" + CLEAN)).singleElement().asString().contains("7 : a second document");
    }

    @Test
    void textPastALimitIsRefused() {
        StringBuilder aliases = new StringBuilder("x-0: &a0 [a, a]\n");
        for (int i = 1; i < 40; i++) {
            aliases.append("x-%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
        }
        Map.of(
                        aliases.toString(),
                        "aliases expanded",
                        "x-a: &a [*a]",
                        "no anchor",
                        "[".repeat(50_000),
                        "deeper than 20",
                        "{\"a\":".repeat(50_000),
                        "deeper than 20",
                        "a: " + "b".repeat(5000),
                        "longer than 4096",
                        "a: " + "b".repeat(1_000_000),
                        "line is longer",
                        "#\n".repeat(Parser.LARGEST),
                        "larger than 8 MiB")
                .forEach((text, cause) ->
                        assertThat(refusals(text)).singleElement().asString().contains(cause));
    }

    @Test
    void aliasesCannotNestPastTheLimitEither() {
        String deep = "[".repeat(12) + "%s" + "]".repeat(12);
        assertThat(refusals("x-a: &a " + deep.formatted("1") + "\nx-b: " + deep.formatted("*a")))
                .containsExactly("2 : nesting is deeper than 20 levels");
    }

    @Test
    void anInvisibleCharacterNeverBecomesPartOfAName() {
        for (String name : List.of("or\u200bders", "orders\u00a0", "\ufefforders")) {
            assertThat(refusals("services:\n  " + name + ": {}\n"))
                    .singleElement()
                    .asString()
                    .startsWith("2 ")
                    .contains("invisible");
        }
    }

    @Test
    void anotherSystemsFileIsSentToTheImporter() {
        assertThat(refusals("resilience4j.retry: {}"))
                .singleElement()
                .asString()
                .contains("reprise import resilience4j");
    }

    @Test
    void aForeignFileMayHaveSeveralDocumentsListsAndTags() {
        assertThat(Parser.parseForeign("a: !env X\n---\n---\n- b\n".getBytes(UTF_8)))
                .extracting(Node::line)
                .containsExactly(1, 4);
        assertThat(Parser.parseForeign("/* c */ [\n\t{\"a\": 1}]".getBytes(UTF_8)))
                .singleElement()
                .isInstanceOf(Node.Sequence.class);
    }
}
