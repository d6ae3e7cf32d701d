package io.reprise.server.start;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.reprise.server.BadSettingException;
import io.reprise.server.OwnerOnly;
import io.reprise.server.Variables;
import io.reprise.server.storage.Preflight;
import io.reprise.server.storage.Storage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/**
 * The address, data directory and database the server runs on. They are checked before Quarkus starts, which would report a
 * clash as pages of stack traces.
 *
 * @param lock keeps other servers out of the data directory until it is closed
 */
record Premises(String host, int port, Path dataDir, FileChannel lock) implements AutoCloseable {

    static Premises claim(Variables variables) {
        boolean embedded = variables.get("REPRISE_DB_URL").isEmpty();
        if (!embedded) {
            tryPostgres(variables);
        } else if (variables.get("REPRISE_DB_USER").isPresent()
                || variables.get("REPRISE_DB_PASSWORD").isPresent()) {
            // Starting empty on H2 would hand the fleet the built-in policies.
            throw new BadSettingException("REPRISE_DB_USER or REPRISE_DB_PASSWORD is set, but REPRISE_DB_URL is not.");
        }
        String host = variables.get("REPRISE_HOST").orElse("127.0.0.1");
        int port = freePort(host, variables.get("REPRISE_PORT").orElse("8080"));
        Path dataDir = Path.of(variables.get("REPRISE_DATA_DIR").orElse("data"))
                .toAbsolutePath()
                .normalize();
        Premises premises = new Premises(host, port, dataDir, lock(dataDir, embedded));
        Optional<String> problem = embedded ? Preflight.problem(Storage.embedded(dataDir)) : Optional.empty();
        if (problem.isPresent()) {
            premises.close();
            throw new BadSettingException(problem.get());
        }
        return premises;
    }

    private static void tryPostgres(Variables variables) {
        Optional<String> problem;
        try {
            problem = Preflight.problem(Storage.postgres(
                    variables.get("REPRISE_DB_URL").orElse(""),
                    variables.get("REPRISE_DB_USER").orElse(""),
                    variables.all().getOrDefault("REPRISE_DB_PASSWORD", "")));
        } catch (IllegalArgumentException e) {
            problem = Optional.of(String.valueOf(e.getMessage()));
        }
        if (problem.isPresent()) {
            throw new BadSettingException(problem.get());
        }
    }

    private static int freePort(String host, String port) {
        try (ServerSocket probe = new ServerSocket(Integer.parseInt(port), 1, InetAddress.getByName(host))) {
            return probe.getLocalPort();
        } catch (IllegalArgumentException e) {
            throw new BadSettingException("REPRISE_PORT must be a number from 0 to 65535, not '" + port + "'.");
        } catch (IOException e) {
            throw new BadSettingException("it cannot listen on %s port %s (%s). Set REPRISE_PORT or REPRISE_HOST."
                    .formatted(host, port, e.getMessage()));
        }
    }

    private static FileChannel lock(Path dataDir, boolean embedded) {
        // The path becomes part of a JDBC URL, in which a semicolon starts a setting.
        if (dataDir.toString().contains(";")) {
            throw new BadSettingException("the data directory " + dataDir + " must not contain a semicolon.");
        }
        try {
            if (!Files.isDirectory(dataDir)) {
                Files.createDirectories(dataDir, OwnerOnly.directory());
            }
            FileChannel file = FileChannel.open(dataDir.resolve("lock"), CREATE, WRITE);
            if (file.tryLock() == null) {
                file.close();
                throw new BadSettingException("another server is using the data directory " + dataDir
                        + ". Stop it, or set REPRISE_DATA_DIR.");
            }
            if (embedded) {
                // It holds receivers' secrets, and a directory that was already there may be open to others.
                FileChannel.open(dataDir.resolve("reprise.mv.db"), Set.of(CREATE, WRITE), OwnerOnly.file())
                        .close();
            }
            return file;
        } catch (IOException e) {
            throw new BadSettingException(
                    "it cannot write to the data directory %s (%s). Set REPRISE_DATA_DIR.".formatted(dataDir, e));
        }
    }

    @Override
    public void close() {
        try {
            lock.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
