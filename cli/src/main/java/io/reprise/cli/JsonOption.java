package io.reprise.cli;

import com.google.gson.JsonElement;
import java.io.PrintStream;
import org.apache.commons.cli.CommandLine;

/** {@code --json}, which asks for the server's answer in place of a command's own text. */
final class JsonOption {
    private JsonOption() {}

    /** Prints the answer if the option was given, and says whether it was. */
    static boolean printed(CommandLine line, String json, PrintStream out) {
        boolean given = line.hasOption("json");
        if (given) {
            out.println(Server.GSON.toJson(Server.parse(json, JsonElement.class)));
        }
        return given;
    }
}
