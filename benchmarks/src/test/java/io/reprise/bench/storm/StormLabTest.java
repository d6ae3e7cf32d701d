package io.reprise.bench.storm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StormLabTest {
    @TempDir
    Path folder;

    private record Ran(int status, String out, String err) {}

    private static Ran lab(String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = StormLab.run(arguments, new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));
        return new Ran(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    private String file(String text) throws IOException {
        return Files.writeString(folder.resolve("storms.yaml"), text).toString();
    }

    @Test
    void jsonHasOneObjectPerScenarioAndStrategy() throws IOException {
        JsonNode rows = new ObjectMapper().readTree(lab("--rate=5", "--only", "reprise,no-retries", "--json").out);
        assertThat(rows).hasSize(28);
        assertThat(rows.get(1).fieldNames())
                .toIterable()
                .containsExactly("scenario", "strategy", "load", "success", "recoverySeconds");
        assertThat(rows.get(1).get("strategy").asText()).isEqualTo("no-retries");
    }

    @Test
    void aSeedGivesTheSameFiguresEveryTime() {
        String first = lab("flaky-50", "--rate", "20", "--seed", "5").out;
        assertThat(lab("flaky-50", "--rate", "20", "--seed", "5").out).isEqualTo(first);
        assertThat(lab("flaky-50", "--rate", "20", "--seed", "6").out).isNotEqualTo(first);
    }

    @Test
    void runsAUsersScenarioAsWindowsSavesIt() throws IOException {
        String written = """
                mine:
                  rate: 10
                  failing: 100 %
                  lasts: 1m
                  chain:
                    - retries: 1
                    - retries: 3
                """;
        String file = file("\uFEFF" + written.replace("\n", "\r\n"));
        JsonNode row = new ObjectMapper()
                .readTree(lab(file, "--only", "caps", "--json").out)
                .get(0);
        assertThat(row.get("scenario").asText()).isEqualTo("mine");
        assertThat(row.get("load").asDouble()).isBetween(7.8, 8.0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "mine:\\n  faling: 5%|line 2: mine has no field 'faling'. There are: rate,",
                "mine:\\n  failing: 30|line 2: mine.failing is '30', but must be from 0% to 100%",
                "mine:\\n  failing: 0,3|line 2: mine.failing is '0,3', but must be a plain number",
                "mine:\\n  failing: 5%\\n  failing: 6%|line 3: 'failing' appears twice in mine",
                "mine:\\n  lasts: 60|mine.lasts is '60', but needs a unit",
                "mine:\\n  stall: 5s|mine.stall needs a worker to stop",
                "mine:\\n  chain: [{retries: 1.5}]|mine.chain[0].retries is '1.5', but must be a whole number",
                "mine:\\n  chain: 3|mine.chain must be a list",
                "failing: 5%|line 1: failing must be a mapping",
                "mine: [|is not valid YAML",
                "\\n|holds no scenario"
            })
    void aBadFileIsRefusedWithItsLineAndField(String text, String message) throws IOException {
        Ran ran = lab(file(text.replace("\\n", "\n")));
        assertThat(ran.status).isEqualTo(2);
        assertThat(ran.err).contains("storms.yaml", message);
        assertThat(ran.out).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--rate 0|--rate is '0', but must be from 0.1 to 20000",
                "--seed|--seed needs a value",
                "--only envoy|must list some of reprise, no-retries",
                "--fast|There is no option --fast",
                "outtage|outtage' is neither a file nor a scenario"
            })
    void aBadArgumentIsNamed(String arguments, String message) {
        Ran ran = lab(arguments.split(" "));
        assertThat(ran.status).isEqualTo(2);
        assertThat(ran.err).contains(message);
    }

    @Test
    void theChartShowsTheMeasuredFigures() throws Exception {
        Path chart = folder.resolve("storm.svg");
        lab("--chart", chart.toString(), "--rate", "20", "--only", "no-retries,caps");
        String text = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(chart.toFile())
                .getDocumentElement()
                .getTextContent();
        assertThat(text).contains("No retries", "Caps alone", "1.00x", "never", "20 calls a second");
    }
}
