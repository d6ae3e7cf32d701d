package io.reprise.cli;

import static io.reprise.cli.Table.seconds;
import static java.util.Objects.requireNonNullElse;

import java.io.PrintStream;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.apache.commons.cli.CommandLine;
import org.jspecify.annotations.Nullable;

/** {@code token create}, {@code token list} and {@code token revoke}. */
final class TokenCommands {
    private final Server server;
    private final PrintStream out;
    private final PrintStream err;

    TokenCommands(Server server, PrintStream out, PrintStream err) {
        this.server = server;
        this.out = out;
        this.err = err;
    }

    void token(Arguments arguments) {
        switch (arguments.subcommand()) {
            case "create" -> create(arguments.ofSubcommand());
            case "list" -> list(arguments.ofSubcommand());
            case "revoke" -> revoke(arguments.ofSubcommand());
            default -> throw new Failure("Say what to do: reprise token create, token list or token revoke");
        }
    }

    private void create(Arguments arguments) {
        CommandLine line = arguments
                .required("role")
                .option("name")
                .repeated("service")
                .option("expires-in")
                .flag("json")
                .parse("--role ROLE [--name NAME] [--service NAME]... [--expires-in DURATION] [--json]", 0, 0);
        String role = line.getOptionValue("role").toLowerCase(Locale.ROOT);
        List<String> services = line.hasOption("service") ? List.of(line.getOptionValues("service")) : List.of();
        boolean agent = role.equals("agent");
        if (agent && services.size() != 1) {
            throw new Failure("An agent token is for one service. Give --service once.");
        }
        if (!agent && !line.hasOption("name")) {
            throw new Failure("Give --name, which is shown as the author of what the token does.");
        }
        String service = agent ? services.get(0) : null;
        String json = server.post(
                "/tokens",
                new NewToken(
                        line.getOptionValue("name", service),
                        role,
                        service,
                        agent || services.isEmpty() ? null : services,
                        line.getOptionValue("expires-in")));
        if (JsonOption.printed(line, json, out)) {
            return;
        }
        // Only the secret goes to standard output, so that it can be sent straight to a file.
        Issued issued = Server.parse(json, Issued.class);
        out.println(issued.secret());
        err.println("Created the " + role + " token " + issued.token().id() + ". Expires: "
                + issued.token().expiry() + ". Its secret is shown only this once.");
    }

    private void list(Arguments arguments) {
        CommandLine line = arguments.flag("json").parse("[--json]", 0, 0);
        String json = server.get("/tokens", Server.JSON);
        if (JsonOption.printed(line, json, out)) {
            return;
        }
        Table table = new Table("ID", "NAME", "ROLE", "SERVICES", "EXPIRES", "CREATED");
        for (Token token : Server.parse(json, Token[].class)) {
            table.add(
                    token.id(),
                    token.name(),
                    token.role(),
                    token.scope(),
                    token.expiry(),
                    seconds(token.createdAt()) + " by " + token.createdBy());
        }
        table.print(out);
    }

    private void revoke(Arguments arguments) {
        String id = arguments.parse("ID", 1, 1).getArgList().get(0);
        // Not repeated back, since it may be a secret given by mistake.
        if (!id.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")) {
            throw new Failure("That is not the ID of a token. List them with: reprise token list");
        }
        server.delete("/tokens/" + id);
        out.println("Revoked the token " + id + ".");
    }

    record NewToken(
            String name,
            String role,
            @Nullable String service,
            @Nullable List<String> services,
            @Nullable String expiresIn) {}

    record Issued(Token token, String secret) {}

    record Token(
            String id,
            String name,
            String role,
            @Nullable String service,
            @Nullable List<String> services,
            String createdBy,
            String createdAt,
            @Nullable String expiresAt) {
        String scope() {
            return services != null ? String.join(", ", services) : requireNonNullElse(service, "(all)");
        }

        String expiry() {
            if (expiresAt == null) {
                return "never";
            }
            return seconds(expiresAt) + (Instant.parse(expiresAt).isAfter(Instant.now()) ? "" : " (expired)");
        }
    }
}
